"""Self-contained pages. Python turns the record into scenes, and the scripts draw them."""
