"""Each generator takes a random.Random, and returns the arguments of one call as a tuple."""


def number_lists(random):
    length = random.randint(1, 12)
    return ([random.randint(-20, 20) for _ in range(length)],)
