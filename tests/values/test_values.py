"""Values cross from a worker unchanged, and their first difference is found and put into words."""

import json
import math
from random import Random

import pytest

from grader.values.closeness import CLOSE
from grader.values.comparing import difference, same
from grader.values.literals import Arguments, literal, parse
from grader.values.outputs import text_difference
from grader.values.packing import packed, unpacked
from grader.values.showing import explained
from grader.values.variety import varied

ATOMS = [
    None,
    True,
    0,
    -7,
    2**63,
    -(7**6000),
    0.1,
    -1e300,
    math.inf,
    "",
    "é\n",
    "\ud800",
    b"\0",
    2j,
]


def any_value(random, depth=3, hashable=False):
    kinds = [None, tuple, frozenset]
    if not hashable:
        kinds += [list, set, dict]
    kind = random.choice(kinds)
    if not (depth and kind):
        return random.choice(ATOMS)
    hashable = hashable or kind in (set, frozenset)
    items = [any_value(random, depth - 1, hashable) for _ in range(random.randint(0, 3))]
    if kind is dict:
        return {any_value(random, 1, hashable=True): item for item in items}
    return kind(items)


def test_any_value_survives_json_and_a_case_file():
    random = Random(1)
    for _ in range(200):
        value = any_value(random)
        text = json.dumps(packed(value), allow_nan=False, ensure_ascii=False).encode()
        assert literal(unpacked(json.loads(text))) == literal(value)
        assert parse(str(Arguments((value,), {}))).ordered == (value,)


@pytest.mark.parametrize("text", ["", "1, [2.5, -3e2]", "[1,]", "+1, .5, 1.", "1e999"])
def test_numbers_are_read_as_python_reads_them(text):
    assert repr(list(parse(text).ordered)) == repr(eval(f"[{text}]"))


@pytest.mark.parametrize(
    ("got", "expected", "is_same"),
    [
        ({0.1 + 0.2: ({0.1 + 0.2},)}, {0.3: ({0.3},)}, True),
        ([math.nan, math.inf], [math.nan, math.inf], True),
        (10**12 + 1, 10**12, False),
        (1e12 + 1, 10**12, False),
        (0, 1e-12, False),
        (1e308, 10**400, False),
        ({1: 2, 3: 4}, {1: 2}, False),
    ],
)
def test_floats_are_close_at_any_depth(got, expected, is_same):
    assert same(got, expected, CLOSE) == is_same


@pytest.mark.parametrize(
    ("got", "expected", "words"),
    [
        (
            [1, {"a": (2, 3)}],
            [1, {"a": (2, 4)}],
            "at [1]['a'][1]: yours has 3, but it must have 4.",
        ),
        ([1], [1, 2], "at [1]: yours has nothing, but it must have 2."),
        ({1, 2}, {1}, "An item 2 is one too many."),
        ([{1}], [{1, 2}], "At [0], an item 2 is missing."),
        (["a\xa0b"], ["a b"], "U+00A0 NO-BREAK SPACE, and not U+0020 SPACE"),
        ("\u0430", "a", "U+0430 CYRILLIC SMALL LETTER A"),
        (7**200_000 + 2, 7**200_000, "Yours minus the right number is 2."),
    ],
    ids=range(7),
)
def test_the_first_difference_is_named(got, expected, words):
    assert words in explained(difference(got, expected))


@pytest.mark.parametrize(
    ("got", "expected", "words"),
    [
        ("a \r\nb", "a\nb\n", ""),
        ("x=0.30000000000000004.", "x=0.3.", ""),
        ("2.5", "2.50", "Line 1 is wrong"),
        (" a", "a", "Line 1 is wrong"),
        ("", "\n", "Line 1 is missing"),
        ("a\nb\n", "a\n", "Line 2, 'b', is one too many"),
    ],
)
def test_output_differs_only_where_a_reader_can_see_it(got, expected, words):
    found = text_difference(got, expected, CLOSE)
    assert found.startswith(words)
    assert bool(found) == bool(words)


@pytest.mark.parametrize("seed", range(10))
def test_a_rare_tie_is_among_the_inputs_of_any_seed(seed):
    """One draw in 150 is a search for the only item, so 200 plain draws often lack it."""
    random = Random(seed)

    def draw():
        return random.randint(-9, 9), [random.randint(-8, 8) for _ in range(random.randint(0, 7))]

    inputs = varied(draw, 200, lambda one: one)
    assert len(inputs) == 200
    assert any(items == [item] for item, items in inputs)
