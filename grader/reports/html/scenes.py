"""A counterexample as the compact data that the page's scripts draw."""

import math
from typing import Any

from grader.record import Board, Counterexample, Estimate, Key, number
from grader.reports.pictures import bad_state
from grader.reports.text import one_line
from grader.worlds.maze import Maze

Scene = dict[str, Any]
MEASURES = {"bfs": "depth", "ucs": "g", "greedy": "h", "astar": "g + h"}
MAX_NODES, MAX_EDGES = 40, 90
"""A larger graph is stepped through without a picture."""


def scenes(example: Counterexample) -> list[Scene]:
    """They share one slider. None if the counterexample has no drawing of its own."""
    found = [_climb(example)] if example.yields or example.landscape else []
    found += [] if example.yields else map(_board, example.boards)
    if example.game:
        found.append(_game(example))
    elif example.estimates:
        found += [_estimate(example, estimate) for estimate in example.estimates]
    elif "graph" in example.input or "layout" in example.input:
        found.append(_search(example))
    return found


def _search(example: Counterexample) -> Scene:
    """States are numbered. A step is its state, then each opened state and its priority."""
    given, numbers = example.input, dict[Key, int]()

    def index(state: Key) -> int:
        return numbers.setdefault(state, len(numbers))

    world = _graph(given["graph"], numbers) if "graph" in given else {"maze": _maze(given)}
    steps = [
        [index(step.state), *(x for to, rank in step.opened for x in (index(to), _plain(rank)))]
        for step in example.trace
    ]
    stops = example.bad_step == len(steps)
    last = bad_state(example) if stops else None
    return {
        "type": "search",
        **world,
        "steps": steps,
        "bad": example.bad_step if (example.bad_step or 0) <= len(steps) else None,
        "stop": None if last is None else index(last),
        "allowed": [*map(index, example.allowed)],
        "path": [*map(index, example.path)],
        "plan": [one_line(action) for action in (example.plan or [])[: len(example.path)]],
        "badAction": example.bad_action,
        "measure": MEASURES.get(given.get("algorithm") or given.get("strategy", ""), "priority"),
        "tree": given.get("kind") == "tree_search",
        "states": [*map(_state, numbers)],
    }


def _state(state: Key) -> str | list[int]:
    if isinstance(state, str):
        return one_line(state)
    return [*state[:2], *(mask.bit_count() for mask in state[2:3])]


def _graph(graph: dict[str, Any], numbers: dict[Key, int]) -> Scene:
    """Numbers the nodes, from the start."""
    if len(graph["nodes"]) > MAX_NODES or len(graph["edges"]) > MAX_EDGES:
        return {"tooLarge": f"{len(graph['nodes']):,} nodes and {len(graph['edges']):,} edges"}
    for node in (graph["start"], *graph["nodes"]):
        numbers.setdefault(node, len(numbers))
    edges = [
        [numbers[source], numbers[target], number(cost), one_line(action)]
        for source, target, cost, action in graph["edges"]
    ]
    h = [number(graph["heuristic"][node]) for node in numbers] if graph["heuristic"] else None
    goals = [numbers[goal] for goal in graph["goals"]]
    return {"graph": {"size": len(numbers), "edges": edges, "goals": goals, "h": h}}


def _maze(given: dict[str, Any]) -> Scene:
    maze, goal = Maze(given["layout"]), given.get("goal")
    corners = given.get("problem") == "corners" or given.get("kind") == "corners_problem"
    dots = [] if goal else sorted(maze.corners if corners else maze.food)
    return {"rows": maze.rows, "start": maze.start, "goal": goal, "dots": dots}


def _estimate(example: Counterexample, estimate: Estimate) -> Scene:
    first = estimate is example.estimates[0]
    truth = [] if estimate.true_cost is None else [("h*", number(estimate.true_cost))]
    edge = "From this state" if first else "One move later"
    return {
        "type": "estimate",
        "title": edge if len(example.estimates) > 1 else "The state at fault",
        "maze": {**_maze(example.input), "start": estimate.position, "dots": estimate.remaining},
        "way": example.path if first else [example.estimates[0].position, estimate.position],
        "numbers": [("your h", estimate.h), *truth],
    }


def _game(example: Counterexample) -> Scene:
    """Each frame lists only the dots that went, so that a long game stays small."""
    first = example.game[0]
    frames = [
        {
            "at": now.position,
            "ghosts": now.ghosts,
            "eaten": sorted({*before.food, *before.capsules} - {*now.food, *now.capsules}),
            "scared": now.scared,
            "score": now.score,
            "action": one_line(now.action),
        }
        for before, now in zip([first, *example.game], example.game, strict=False)
    ]
    maze = {**_maze(example.input), "dots": first.food, "capsules": first.capsules}
    return {"type": "game", "maze": maze, "frames": frames}


def _climb(example: Counterexample) -> Scene:
    return {
        "type": "climb",
        "yields": [[(one.state, _plain(one.value)) for one in step] for step in example.yields],
        "bad": example.bad_yield,
        "landscape": [*map(_plain, example.landscape)],
    }


def _board(board: Board) -> Scene:
    return {"type": board.kind, "title": board.caption, "cells": board.cells, "width": board.width}


def _plain(value: float | None) -> float | str | None:
    """Short, and as text where JSON has no such number."""
    if value is None or not math.isfinite(value):
        return value and number(value)
    return int(value) if value == int(value) and abs(value) < 1e12 else float(number(value))
