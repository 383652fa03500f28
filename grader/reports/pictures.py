"""Draw a counterexample in plain ASCII."""

from typing import Any

from grader.record import Counterexample, Key, label, number
from grader.reports.chapter_pictures import MAX_HEIGHT, MAX_WIDTH, blocks, window
from grader.reports.figures import draw_figure
from grader.reports.text import around, count

MAX_EDGES = 24
STATES = {"numbers": "numbers", "opaque": "opaque objects", "alike": "alike in hash and text"}


def draw(example: Counterexample) -> list[str]:
    lines = [line for block in blocks(example) for line in ("", *block)][1:]
    if "graph" in example.input:
        lines = _graph(example.input["graph"], example)
    elif "layout" in example.input and not lines:
        lines = _maze(example.input["layout"], example)
    for figure in example.figures:
        lines += ["", *draw_figure(figure)] if lines else draw_figure(figure)
    facts = _estimates(example) if example.estimates else _runs(example)
    facts += example.facts or ([] if lines else _settings(example))
    width = max((len(name) for name, _ in facts), default=0) + 2
    gap = [""] * bool(lines and facts)
    return lines + gap + [f"{name + ':':<{width}}{value}" for name, value in facts]


def _settings(example: Counterexample) -> list[tuple[str, str]]:
    """The input as it is written, when the program gave nothing to draw."""
    return [
        (key, around([*map(str, value)]) if isinstance(value, list) else str(value))
        for key, value in example.input.items()
        if key != "kind"
    ]


def bad_state(example: Counterexample) -> Key | None:
    """Where the order breaks or, if it does not, where the plan stops."""
    if example.bad_step is not None and example.bad_step < len(example.trace):
        return example.trace[example.bad_step].state
    return example.path[-1] if example.path else None


def _graph(graph: dict[str, Any], example: Counterexample) -> list[str]:
    walked = set(zip(example.path[:-1], example.plan or [], strict=False))
    marked = bad_state(example) if (example.bad_step, example.bad_action) != (None, None) else None
    arrows: dict[str, list[str]] = {node: [] for node in (graph["start"], *graph["nodes"])}
    for source, target, cost, action in graph["edges"]:
        shaft = "=" if (source, action) in walked else "-"
        name = "" if action == f"{source}->{target}" else f"  '{action}'"
        arrows[source].append(f"{shaft * 2}{number(cost)}{shaft * 2}> {target}{name}")
    names = {node: _node(graph, node, node == marked) for node in arrows}
    # From the start outwards, so that it reads in the order of a search.
    order = dict.fromkeys([graph["start"], *(step.state for step in example.trace), *arrows])
    rows = [
        (names[node] if n == 0 else "", arrow)
        for node in order
        if node in arrows
        for n, arrow in enumerate(arrows[node] or [""])
    ]
    width = max(len(name) for name, _ in rows[:MAX_EDGES])
    lines = [f"{name:<{width}}  {arrow}".rstrip() for name, arrow in rows[:MAX_EDGES]]
    if len(rows) > MAX_EDGES:
        lines.append(f"({len(rows) - MAX_EDGES:,} more lines)")
    legend = ["==> your plan"] * bool(walked) + [">> << where it goes wrong"] * (marked is not None)
    if graph["states"] != "names":
        legend.append(f"states are {STATES[graph['states']]}")
    return lines + [f"({'; '.join(legend)})"] * bool(legend)


def _node(graph: dict[str, Any], node: str, marked: bool) -> str:
    facts = ["start"] * (node == graph["start"]) + ["goal"] * (node in graph["goals"])
    if graph["states"] == "numbers":
        facts.append(f"state {graph['nodes'].index(node)}")
    if graph["heuristic"]:
        facts.append(f"h={number(graph['heuristic'][node])}")
    return (f">>{node}<<" if marked else node) + (f" ({', '.join(facts)})" if facts else "")


def _maze(layout: str, example: Counterexample) -> list[str]:
    rows = layout.splitlines()
    cells = {(x, y): c for y, row in enumerate(reversed(rows)) for x, c in enumerate(row)}
    marks: dict[tuple[int, ...], str] = {}
    if example.estimates:
        here, *there = example.estimates
        cells = {cell: "%" if c == "%" else " " for cell, c in cells.items()}
        marks |= dict.fromkeys(here.remaining, ".")
        marks |= {here.position: "P", **{estimate.position: "X" for estimate in there}}
        focus: Key | None = here.position
    else:
        steps = example.trace[: example.bad_step]
        marks |= {step.state[:2]: "-" for step in steps if isinstance(step.state, tuple)}
        marks |= {state[:2]: "*" for state in example.path if isinstance(state, tuple)}
        marks = {cell: c for cell, c in marks.items() if cells.get((cell[0], cell[1])) == " "}
        marks |= {state[:2]: "?" for state in example.allowed if isinstance(state, tuple)}
        if isinstance(focus := bad_state(example), tuple):
            marks[focus[:2]] = "X"
    x0, y0 = focus[:2] if isinstance(focus, tuple) else (0, 0)
    xs, ys = window(x0, len(rows[0]), MAX_WIDTH), window(y0, len(rows), MAX_HEIGHT)
    lines = [f"{y:>3} " + "".join(marks.get((x, y), cells[x, y]) for x in xs) for y in reversed(ys)]
    lines.append("    " + "".join(str(x % 10) for x in xs))
    meanings = {"*": "your moves", "-": "expanded", "?": "allowed next"}
    meanings["P"] = "Pacman in the state at fault"
    meanings["X"] = "one step on" if example.estimates else "where it goes wrong"
    legend = [f"{mark} {text}" for mark, text in meanings.items() if mark in marks.values()]
    return lines + [f"({'; '.join(legend)})"] * bool(legend)


def _estimates(example: Counterexample) -> list[tuple[str, str]]:
    facts = []
    if example.plan:
        facts.append(("Reached by", f"{around(example.plan)}, from {label(example.path[0])}"))
    for estimate in example.estimates:
        truth = "" if estimate.true_cost is None else f", h* = {number(estimate.true_cost)}"
        left = around([label(cell) for cell in estimate.remaining], room=6) or "nothing"
        facts.append((f"At {label(estimate.position)}", f"h = {estimate.h}{truth}, left: {left}"))
    return facts


def _runs(example: Counterexample) -> list[tuple[str, str]]:
    facts, reference = [], example.reference
    room = 14 if "graph" in example.input else 6
    if example.trace or example.bad_step is not None:
        order = [label(step.state) for step in example.trace]
        if example.bad_step == len(order):
            order.append("stop")
        facts.append(("Your order", around(order, example.bad_step, room)))
    if example.allowed:
        facts.append(("Allowed there", around([label(state) for state in example.allowed], room=6)))
    if reference and reference.order:
        near = None if example.bad_step is None else min(example.bad_step, len(reference.order) - 1)
        order_text = around([label(state) for state in reference.order], near, room)
        facts.append(("Reference order", order_text.replace(">>", "").replace("<<", "")))
    if example.plan is not None:
        name = "Your moves" if example.input.get("kind") == "corners_problem" else "Your plan"
        facts.append((name, _plan(example.plan, example.cost, example.bad_action)))
    if reference:
        facts.append(("Reference plan", _plan(reference.plan, reference.cost)))
    elif example.best_cost is not None:
        facts.append(("Least cost", number(example.best_cost)))
    return facts


def _plan(plan: list[str] | None, cost: float | None, marked: int | None = None) -> str:
    if plan is None:
        return "None"
    price = "" if cost is None else f", cost {number(cost)}"
    return f"[{around(plan, marked, room=8)}] ({count(len(plan), 'action')}{price})"
