"""Show a wrong result beside the right one, and point at where they first differ."""

from grader.authoring import Facts, figures
from grader.kinds.function.literals import literal
from grader.kinds.function.rules import same, same_items
from grader.kinds.function.worker import Returned

KINDS = {list: "a list", tuple: "a tuple", dict: "a dict", str: "a text", type(None): "None"}
KINDS |= dict.fromkeys((set, frozenset), "a set") | dict.fromkeys((int, float, bool), "a number")
MAX_ROWS = 60


def shortened(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 4]} ..."


def shown(value: object, room: int = 300) -> str:
    return shortened(literal(value), room)


def comparison(
    name: str, got: Returned, due: Returned, unordered: bool
) -> tuple[str, Facts, list[figures.Figure]]:
    """The message, the facts and the figures for a wrong result."""
    facts = [("You returned", shown(got.value)), ("Expected", shown(due.value))]
    if got.lazy and not due.lazy:
        kind = KINDS.get(type(due.value), "a value")
        message = f"{name} returns a generator or an iterator, but it must return {kind}."
        return message, facts[1:], []
    message = (
        f"{name} returns {shown(got.value, 60)}, but a right result is {shown(due.value, 60)}."
    )
    remark = _remark(got.value, due.value, unordered)
    return f"{message} {remark}".strip(), facts, [] if unordered else _table(got.value, due.value)


def _remark(got: object, due: object, unordered: bool) -> str:
    theirs, ours = KINDS.get(type(got)), KINDS.get(type(due))
    if got is None:
        return "A function returns None when it reaches its end without a `return`."
    if theirs and ours and theirs != ours and not unordered:
        return f"The result must be {ours}, and not {theirs}."
    if isinstance(got, list | tuple) and not same(got, due, 1e-9) and same_items(got, due):
        return "It has the right items, but in another order."
    if not same(got, due) and same(got, due, 1e-9):
        return "The numbers differ only by rounding, but this case asks for exactly the same."
    return ""


def _table(got: object, due: object) -> list[figures.Figure]:
    """The items side by side, for collections that are too long to compare at a glance."""
    theirs, ours = _by_key(got), _by_key(due)
    if type(got) is not type(due) or not ours or len(literal(due)) < 30:
        return []
    keys = list(ours | theirs)
    wrong = {
        k for k in keys if k not in ours or k not in theirs or not same(theirs[k], ours[k], 1e-9)
    }
    first = next((n for n, key in enumerate(keys) if key in wrong), 0)
    rows: list[list[figures.Cell | str]] = [
        [
            shown(key, 20),
            figures.Cell(_item(theirs, key), "wrong" if key in wrong else None),
            _item(ours, key),
        ]
        for key in keys[max(first - 5, 0) :][:MAX_ROWS]
    ]
    columns = ["Key" if isinstance(due, dict) else "Index", "Yours", "Expected"]
    return [figures.Table(columns, rows, legend={"wrong": "differs"})]


def _by_key(value: object) -> dict[object, object]:
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def _item(items: dict[object, object], key: object) -> str:
    return shown(items[key], 28) if key in items else "(nothing)"
