"""grader list"""

import click

from grader.assignment import open_course
from grader.cli import options
from grader.cli.output import say
from grader.grading.parts import Item, Part, functions_of, share_of
from grader.grading.selection import select
from grader.record import points
from grader.reports.text import count, one_line, wrapped

HOW = (
    "To grade one question or one function, run `grader -q NAME`. To grade one case, run "
    "`grader -t QUESTION/CASE`. A * in the name of a case stands for any text."
)


@click.command("list")
@options.questions_or_functions
@options.course
def command(questions: tuple[str, ...], course_name: str) -> None:
    """Show the questions, the functions that they test, and their cases."""
    for part in select(open_course(course_name), questions):
        say("\n".join([*_question(part), ""]))
    say("\n".join(wrapped(HOW)))


def _question(part: Part) -> list[str]:
    question = part.question
    groups: dict[tuple[str, ...], list[Item]] = {}
    for item in part.items:
        if not item.case.hidden:
            groups.setdefault(functions_of(item.case), []).append(item)
    name = f"{question.id}: {question.title}" if question.title else question.id
    extra = " of extra credit" if question.extra_credit else ""
    heading = f"{one_line(name)} ({count(points(question.worth), 'point')}{extra})"
    lines = [click.style(heading, bold=True)]
    for functions, items in groups.items():
        if functions:
            lines.append(f"  {one_line(', '.join(functions))}{_worth(part, items[0])}")
        lines += [f"    {one_line(item.id)}" for item in items]
    if hidden := sum(item.case.hidden for item in part.items):
        lines.append(f"  and {count(hidden, 'hidden case')}")
    return lines


def _worth(part: Part, item: Item) -> str:
    if not (share := share_of(part.question, item.case)):
        return ""
    items = [one for one in part.items if share_of(part.question, one.case) == share]
    worth = part.question.scaled(sum(one.case.points or one.share for one in items))
    return f" ({count(points(worth), 'point')})"
