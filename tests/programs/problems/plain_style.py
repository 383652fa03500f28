"""Right answers in plain loops and lists, for other programs to edit."""


def count_world_states(world):
    total = world.positions * world.headings
    for cells in world.ghosts:
        total *= cells
    return total * 2**world.dots * 2**world.capsules


def count_pathing_states(world):
    return world.positions


def count_eating_states(world):
    return 2**world.dots * world.positions
