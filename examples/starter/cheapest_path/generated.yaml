kind: search
function: routes.cheapest_path
finds: cheapest
generate: {count: 200}
