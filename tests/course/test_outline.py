"""Stubs that are made from solutions give nothing away, and can be imported."""

import importlib
import sys

import pytest
from support import write

from grader.assignment import open_course
from grader.publish.stubs import stub_sources

SOLUTIONS = {
    "reference/shared.py": '''\
        import secret_library
        Row = list[int]
        class Empty(ValueError):
            """There is nothing."""
        def secret_helper(f): return f
        ''',
    "reference/work.py": '''\
        # A secret comment.
        """About the module."""
        from __future__ import annotations
        import functools, heapq as secret_heap
        from dataclasses import dataclass, field
        from enum import Enum
        from statistics import mean as imported
        from .shared import Empty, Row, secret_helper

        LIMIT = 3; SECRET = 42
        SIZE = secret_helper(4)
        print("secret")

        class Mode(Enum):
            FAST = 1
            SECRET = 2

        class _Secret(Exception): ...

        @functools.cache
        @secret_helper
        def first(row: "Row", limit=LIMIT, size=SIZE, mode=Mode.FAST) -> int:  # secret
            """The first."""
            def secret_inner(): ...
            if not row:
                raise Empty
            raise _Secret

        class SecretBase:
            def inherited(self): return SECRET

        @dataclass
        class Walk(SecretBase):
            """A walk."""
            steps: int
            secret_cache: dict = field(init=False)
            SECRET = 1
            @property
            def length(self) -> int: return self._secret()
            def _secret(self): ...

        short = lambda a, b=2: a + SECRET
        def secret_spare(): ...
        ''',
}


def course_for(folder, functions, files):
    cases = {
        f"q/{n}.yaml": f"kind: function\nfunction: {name}\ncalls: ['1']\n"
        for n, name in enumerate(functions)
    }
    listed = {"course.yaml": "questions: [{id: q, points: 1}]"}
    return open_course(write(folder / "course", cases | files | listed))


def test_only_signatures_and_what_they_need_are_left(tmp_path, monkeypatch):
    asked = ["work.first", "work.Walk", "work.short", "work.imported"]
    stubs = stub_sources(course_for(tmp_path, asked, SOLUTIONS))
    text = b"".join(stubs.values()).decode()
    assert "secret" not in text.lower() and "statistics" not in text
    write(tmp_path / "made_stubs", stubs)
    monkeypatch.syspath_prepend(tmp_path)
    work = importlib.import_module("made_stubs.work")
    del sys.modules["made_stubs.work"]
    assert (work.__doc__, work.first.__doc__) == ("About the module.", "The first.")
    assert issubclass(work.Empty, ValueError) and work.first.cache_info()
    walk = work.Walk(steps=1)
    for call in (lambda: work.first(()), walk.inherited, lambda: work.short(1), work.imported):
        with pytest.raises(NotImplementedError):
            call()


def test_a_solution_of_ones_own_never_gets_our_stub(tmp_path):
    files = {"reference/search.py": 'def astar_search(x):\n    """Mine."""\n    return x\n'}
    stubs = stub_sources(course_for(tmp_path, ["search.astar_search"], files))
    assert stubs == {
        "search.py": b'def astar_search(x):\n    """Mine."""\n    raise NotImplementedError\n'
    }


def test_own_stubs_lose_only_the_empty_stubs_of_other_questions(tmp_path):
    stub = "def {}(x):\n    raise NotImplementedError\n\n\n".format
    given = "import heapq\n\n\n" + stub("chosen") + stub("helper") + "def given():\n    return 1\n"
    files = {
        "student/work.py": given + "\n\n" + stub("dropped"),
        "student/other.py": "import math\n\n\n" + stub("gone"),
        "student/util.py": b"X = 1  # Given.\r\n",
        "later/a.yaml": "kind: function\nfunction: work.dropped\ncalls: ['1']\n",
        "later/b.yaml": "kind: function\nfunction: other.gone\ncalls: ['1']\n",
    }
    stubs = stub_sources(course_for(tmp_path, ["work.chosen"], files))
    assert stubs == {"work.py": given.encode(), "util.py": files["student/util.py"]}
