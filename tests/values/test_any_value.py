"""Arrays, tables, dates and objects cross as plain data, and are compared by their structure."""

import json
import math
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum, IntEnum
from fractions import Fraction
from random import Random

import numpy as np
import pandas as pd
import pytest

from grader.authoring import WrongResult
from grader.values import objects
from grader.values.building import Builder
from grader.values.closeness import CLOSE, UNCHANGED
from grader.values.comparing import difference, same, unordered_difference
from grader.values.literals import Arguments, literal
from grader.values.packing import copied, packed, unpacked
from grader.values.showing import explained, shown

nan = math.nan
Point = namedtuple("Point", "x y")
Color = Enum("Color", "RED BLUE")
Size = IntEnum("Size", "SMALL LARGE")


@dataclass(frozen=True)
class Card:
    rank: int
    suit: str = "s"


class Link:
    __slots__ = ("first", "rest")
    empty = object()

    def __init__(self, first, rest=empty):
        self.first = first
        self.rest = rest


class Node:
    def __init__(self, value):
        self.value = value
        self.before = None
        self.after = None


def linked(items):
    link = Link.empty
    for item in reversed(items):
        link = Link(item, link)
    return link


def doubly_linked(items):
    nodes = [Node(item) for item in items]
    for one, other in zip(nodes, nodes[1:], strict=False):  # noqa: RUF007
        one.after = other
        other.before = one
    return nodes[0]


FRAME = pd.DataFrame({"a": [1, 2], "b": ["x", None], "c": [0.5, nan]}, index=["p", "q"])
VALUES = [
    np.array([[1, 2], [3, 4]]),
    np.array([0.1, nan, -np.inf], dtype="float32"),
    np.array(["a", "bc"]),
    np.array(["2026-01-02"], dtype="datetime64[D]"),
    np.empty((0, 3)),
    np.float32(0.5),
    FRAME,
    FRAME.iloc[:0],
    FRAME.set_index(["a", "c"]),
    FRAME.groupby("a").agg({"c": ["min", "max"]}),
    FRAME.astype({"a": "Int64", "b": "category"}),
    FRAME.pivot(index="a", columns="c", values="b"),
    pd.Series([1.5, 2], pd.to_datetime(["2026-01-01", "2026-01-02"]), name="n"),
    pd.Series([pd.Timedelta(1, "D"), pd.NaT]),
    [Point(1, 2.5), Color.RED, Size.LARGE, {Card(1): {Card(2, "h")}}],
    [Fraction(1, 3), Decimal("1.50"), range(1, 9, 2), deque([1], 3), bytearray(b"a")],
    [date(2026, 1, 2), datetime(2026, 1, 2, 3, tzinfo=timezone.utc), time(1), timedelta(-1, 5)],
    [Counter("aab"), OrderedDict(b=1, a=2), defaultdict(list, a=[1])],
    linked([1, linked([2]), 3]),
    linked(range(3000)),
    doubly_linked(range(100)),
]


def evaluate(text):
    made = {}

    def instance(kind, number, /, **attributes):
        objects.fill(made.setdefault(number, objects.blank(kind)), attributes)
        return made[number]

    return eval(text, globals() | {"instance": instance, "inf": math.inf})


@pytest.mark.parametrize("value", VALUES, ids=range(len(VALUES)))
def test_a_value_survives_json_a_case_file_and_a_judge(value):
    record = unpacked(json.loads(json.dumps(packed(value), allow_nan=False)))
    built = Builder(globals()).build(record)
    for again in (evaluate(str(Arguments((record,), {}))), built):
        assert type(again) is type(value)
        assert same(copied(again), record, UNCHANGED)
        assert literal(copied(again)) == literal(record)


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (np.array([1, 2]), np.array([1.0, 2 + 1e-12])),
        (np.int32(3), 3.0),
        (np.array([0.1]), np.array([0.1], dtype="float32")),
        (pd.Series([1, None], dtype="Int64", name="x"), pd.Series([1, nan])),
        (FRAME.astype({"b": object}), FRAME),
        (Fraction(1, 3), 1 / 3),
        (Decimal(1) / 3 * 3, Decimal(1)),
        ({"a": 2}, Counter("aa")),
        (Counter(a=1, b=0), Counter("a")),
        ([0, 1], range(2)),
        (["b", "a"], {"a": 1, "b": 2}.keys()),
        ((1, 2), Point(1, 2)),
        (2, Size.LARGE),
        ({Card(0.1 + 0.2): 1}, {Card(0.3): 1}),
        (doubly_linked([0.1 + 0.2, 1]), doubly_linked([0.3, 1])),
    ],
    ids=range(15),
)
def test_what_counts_as_the_same(got, expected):
    assert same(copied(got), copied(expected), CLOSE)


@pytest.mark.parametrize(
    ("got", "expected", "words"),
    [
        (np.eye(2), np.ones((2, 2)), "at [0, 1]: yours has 0.0, but it must have 1.0"),
        (np.ones((2, 1)), np.ones(2), "shape (2, 1), but it must have (2,)"),
        ([[1]], [np.array([1])], "yours has [1], but it must have np.array([1])"),
        (FRAME.assign(a=[1, 3]), FRAME, "at .loc['q', 'a']: yours has 3"),
        (FRAME[["b", "a", "c"]], FRAME, "The columns are in another order"),
        (FRAME.iloc[:1], FRAME, "The row 'q' is missing"),
        (FRAME.a.reset_index(drop=True), FRAME.a, "labelled [0, 1], but they must be ['p', 'q']"),
        ([1 / 3], [Fraction(1, 3)], "must have Fraction(1, 3)"),
        ([Decimal("1000000000000.01")], [Decimal("1000000000000.02")], "at [0]"),
        ([Color.RED], [Color.BLUE], "yours has Color.RED"),
        (Point(1, 3), Point(1, 2), "at .y"),
        (OrderedDict(a=1, b=2), OrderedDict(b=2, a=1), "at .keys()[0]"),
        (linked([1]), linked([1, 2]), "at .rest: yours has Link.empty, but it must have Link(2)"),
        (linked([0] * 3000), linked([0] * 2999 + [1]), "at .rest (2,999 times) .first"),
        ([Card(1)], [Link(1)], "yours has Card(1)"),
    ],
    ids=range(15),
)
def test_the_first_difference_is_named(got, expected, words):
    assert words in explained(difference(copied(got), copied(expected), CLOSE))


def test_a_wrong_back_link_is_found_and_shown():
    got = doubly_linked([1, 2])
    got.after.before = None
    expected = copied(doubly_linked([1, 2]))
    assert "at .after.before: yours has None" in explained(difference(copied(got), expected))
    assert "before=<that Node with value=1>" in shown(expected)


def test_rows_may_come_in_any_order_only_if_asked():
    expected = copied(FRAME)
    assert not unordered_difference(copied(FRAME.iloc[::-1, ::-1]), expected, CLOSE)
    assert unordered_difference(copied(FRAME.set_axis(["q", "p"])), expected, CLOSE)
    assert not same(copied(FRAME.iloc[::-1]), expected, CLOSE)


def test_an_argument_is_changed_by_a_new_dtype_but_not_by_a_look_up():
    assert not same(copied(FRAME.astype({"a": float})), copied(FRAME), UNCHANGED)
    assert same(defaultdict(list, a=[]), defaultdict(list), UNCHANGED)
    assert not same(defaultdict(list, a=[1]), defaultdict(list), UNCHANGED)


def test_a_cyclic_or_huge_value_is_refused():
    cyclic = []
    cyclic.append(cyclic)
    huge = [np.broadcast_to(0, (10**5, 10**5)), [[0] * 10**5] * 10**5, ["x" * 10**7] * 10**4]
    for value in [cyclic, *huge]:
        with pytest.raises(WrongResult, match=r"holds itself|too large"):
            packed(value)


def test_a_judge_gets_no_class_that_the_course_has_not_named():
    built = Builder({}).build(copied(Card(1)))
    assert not isinstance(built, Card)
    assert built.rank == 1


def test_damaged_data_is_refused_or_can_be_compared_and_shown():
    random = Random(1)
    for value in VALUES[:-2]:
        expected = copied(value)
        for _ in range(40):
            data = json.loads(json.dumps([packed(value)]))
            holder = data
            key = 0
            while isinstance(holder[key], list | dict) and holder[key] and random.random() < 0.85:
                holder = holder[key]
                key = random.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
            holder[key] = random.choice([None, -1, 10**9, "x", [], [[]], {"object": 7}, 0.5])
            try:
                got = unpacked(data[0])
            except (ValueError, TypeError):
                continue
            assert shown(got)
            for found in (difference(got, expected), unordered_difference(got, expected, CLOSE)):
                assert not found or isinstance(explained(found), str)
