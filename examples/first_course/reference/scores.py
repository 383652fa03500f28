import numpy as np


def standardise(scores):
    """Return each column of a 2-D array minus its mean, divided by its standard deviation."""
    return (scores - np.mean(scores, axis=0)) / np.std(scores, axis=0)
