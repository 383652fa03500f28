"""The built-in topics. Each folder here is found and registered as a plug-in is."""
