"""One module for each kind of case. `registry` lists them."""
