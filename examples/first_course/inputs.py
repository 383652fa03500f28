"""The generators of the course's inputs. Each takes a `random.Random`."""

import numpy as np
from linked import Link


def ticket_order(random):
    typos = [random.choice(["two", "0", "-1", ""]) for _ in range(random.randint(0, 3))]
    return {"input": [*typos, random.randint(1, 30)]}


def edits(random):
    lines = ["h = History('')"]
    for _ in range(random.randint(1, 12)):
        write = f"h.write({random.choice('abc')!r})"
        lines.append(random.choice([write, write, "h.undo()", "h.redo()", "h.text", "len(h)"]))
    return [*lines, "h.text"]


def scores(random):
    return [random.randint(0, 9) for _ in range(random.randint(0, 8))], random.randint(0, 5)


def rainfall(random):
    return ([random.choice([0, 0.5, 1, 7]) for _ in range(random.randint(0, 10))],)


def score_table(random):
    students = random.randint(2, 5)
    columns = [random.sample(range(101), students) for _ in range(random.randint(1, 3))]
    return (np.array(columns).T,)


def linked_list(random):
    link = None
    for _ in range(random.randint(0, 8)):
        link = Link(random.randint(0, 9), link)
    return (link,)
