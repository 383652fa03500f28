"""Where a submission's imports may come from."""

import importlib.util
import os
import site
import sys
from functools import cache


@cache
def sites() -> list[str]:
    """The folders of installed libraries."""
    found = site.getsitepackages()
    if site.ENABLE_USER_SITE:
        found.append(site.getusersitepackages())
    # The worker's own libraries may be elsewhere, as after `pip install --target`.
    spec = importlib.util.find_spec("timeout_decorator")
    if spec and spec.origin:
        found.append(os.path.dirname(os.path.dirname(spec.origin)))
    libraries = [path for path in found if path not in (sys.prefix, sys.base_prefix)]
    return [path for path in dict.fromkeys(libraries) if os.path.isdir(path)]
