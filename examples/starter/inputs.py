"""Each generator takes a random.Random, and returns the arguments of one call as a tuple."""


def number_lists(random):
    length = random.randint(1, 12)
    unit = random.choice([1, 0.25])  # Whole numbers alone would pass code that cuts off fractions.
    return ([random.randint(-20, 20) * unit for _ in range(length)],)
