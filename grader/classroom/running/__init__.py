"""Run the submissions that have no current result, on this machine or on a cluster."""
