"""The general kinds of case. Each folder here is found and registered as a plug-in is."""
