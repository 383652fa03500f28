"""The inputs on which students can watch their code, as the topics' demos offer them."""

from collections.abc import Sequence
from contextlib import suppress

import click

from grader.course.errors import CourseError
from grader.course.load import Course
from grader.demo import Attempt, Demo, Input
from grader.grading.check import Check
from grader.grading.selection import select

Run = tuple[Demo, Sequence[Attempt]]


def watchable(course: Course[Check], question: str) -> dict[str, Run]:
    """What a demo suggests for a question comes first, and then those of its cases that can run."""
    [part] = select(course, [question])
    layouts = [course.layouts]
    suggested: dict[str, Run] = {}
    cases: dict[str, Run] = {}
    for item in part.items:
        given = Input(item.id, item.case, layouts, course.settings.seed)
        for demo in course.topics.demos(item.case.kind):
            for name, words in demo.suggestions(given).items():
                other = given._replace(name=name, case=None)
                if name not in suggested and (attempts := _attempts(demo, other, words)):
                    suggested[name] = (demo, attempts)
            if item.id not in cases and (attempts := _attempts(demo, given, [])):
                cases[item.id] = (demo, attempts)
    return suggested | cases


def _attempts(demo: Demo, given: Input, words: Sequence[str]) -> Sequence[Attempt]:
    """Those that `grader run` would make with these words as its options. None if it would refuse."""
    command = click.Command("run", params=[*demo.options, *demo.limits])
    options = dict.fromkeys(demo.borrows, ()) | command.make_context("run", list(words)).params
    with suppress(CourseError, click.UsageError):
        return demo.attempts(given, options)
    return []
