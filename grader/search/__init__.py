"""The search course. Each topic's folder here is found and registered as a plug-in is."""
