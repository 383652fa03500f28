import random


def best_of(rolls):
    """Roll a fair die with six sides so many times, and return the highest roll."""
    return max(random.randint(1, 6) for _ in range(rolls))
