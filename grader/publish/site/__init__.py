"""The practice site: a hand-out, an editor and Python for the browser, as static files."""
