"""The generators of the course's inputs. Each takes a `random.Random`."""


def ticket_order(random):
    typos = [random.choice(["two", "0", "-1", ""]) for _ in range(random.randint(0, 3))]
    return {"input": [*typos, random.randint(1, 30)]}


def edits(random):
    lines = ["h = History('')"]
    for _ in range(random.randint(1, 12)):
        write = f"h.write({random.choice('abc')!r})"
        lines.append(random.choice([write, write, "h.undo()", "h.redo()", "h.text", "len(h)"]))
    return [*lines, "h.text"]
