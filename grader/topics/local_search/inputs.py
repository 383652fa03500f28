"""Seeded landscapes."""

from random import Random


def random_landscape(random: Random, progress: float, starts: int) -> dict[str, object]:
    """The keys of a case: now and then eight queens, else hills with plateaus and shoulders."""
    if progress > 0.95:
        boards = {int("".join(random.choices("12345678", k=8))) for _ in range(starts)}
        return {"queens": 8, "starts": tuple(sorted(boards))}
    heights = [random.randint(-6, 3)]
    steps = random.choice(((0, 0, 0, 1, 1, 2), (0, 0, 0, -1, -1, -2), (-3, -2, -1, 0, 1, 2, 3)))
    for _ in range(starts + 1 + int(12 * progress)):
        heights.append(heights[-1] + random.choice(steps))
    if random.random() < 0.3:
        random.shuffle(heights)
    unit = random.choice((1, 1, 1 / 8))
    return {
        "values": tuple(height * unit for height in heights),
        "reach": random.choice((1, 1, 2, 3)),
        "starts": tuple(random.sample(range(len(heights)), starts)),
    }
