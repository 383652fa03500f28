from programs.catalog import bug, correct, edited

from . import plain_style, terse_style


@correct("state_space")
def plain():
    return edited(plain_style)


@correct("state_space")
def terse():
    return edited(terse_style)


@bug("state_space", "sum_for_product", says="count_world_states gives")
def ghosts_added():
    return edited(plain_style, {"total *= cells": "total += cells"})


@bug("state_space", "part_missing", says="count_world_states gives")
def no_capsules():
    return edited(plain_style, {" * 2**world.capsules": ""})


@bug("state_space", "subsets_miscounted", says="count_eating_states gives")
def dots_counted():
    return edited(plain_style, {"return 2**world.dots": "return (world.dots + 1)"})


@bug("state_space", "part_needless", says="count_pathing_states gives")
def heading_kept():
    return edited(
        plain_style, {"return world.positions": "return world.positions * world.headings"}
    )


@bug("state_space", "rounded", says="count_world_states gives")
def rounded():
    return edited(plain_style, {"total * 2**world.dots": "total * 2.0**world.dots"})


@bug("state_space", "xor_for_power", says="count_eating_states gives")
def xor_for_power():
    return "count_eating_states = lambda world: world.positions * 2 ^ world.dots"
