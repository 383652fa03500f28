"""The generators of the course's inputs. Each takes a `random.Random`."""


def ticket_order(random):
    typos = [random.choice(["two", "0", "-1", ""]) for _ in range(random.randint(0, 3))]
    return {"input": [*typos, random.randint(1, 30)]}
