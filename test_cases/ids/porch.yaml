kind: ids
layout: porch
