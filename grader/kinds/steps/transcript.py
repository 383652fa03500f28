"""A failing run, written as a session of Python's interactive interpreter."""

from collections.abc import Sequence

from grader.authoring import Counterexample, Facts
from grader.kinds.steps.worker import Result
from grader.values.showing import shortened, shown

MAX_STEPS = 60
MAX_LINES = 15
"""Of what one step shows."""
WIDTH = 300


class Transcript(Counterexample, omit_defaults=True):
    """The steps, each with what the submission did on it."""

    lines: list[str] = []  # noqa: RUF012

    def picture(self) -> list[str]:
        return self.lines

    def page_details(self) -> Facts:
        """Repeat what the last step showed, so that it stands beside what was expected."""
        if [name for name, _ in self.facts] != ["Expected"]:
            return []
        shown_last: list[str] = []
        for line in self.lines:
            shown_last.append(line)
            if line.startswith((">>> ", "... ")):
                shown_last.clear()
        return [("Your last step", "\n".join(shown_last) or "it shows nothing")]


def session_lines(steps: Sequence[str], results: Sequence[Result]) -> list[str]:
    """A step that has no result, as after a timeout, shows nothing."""
    first = max(len(steps) - MAX_STEPS, 0)
    lines = []
    if first:
        lines.append(f"(Steps 1 to {first:,} are not shown.)")
    for number in range(first, len(steps)):
        start, *rest = steps[number].split("\n")
        lines.append(f">>> {shortened(start, 2 * WIDTH)}")
        lines += [f"... {shortened(line, 2 * WIDTH)}" for line in rest]
        if number < len(results):
            lines += output_lines(results[number])
            if raised := results[number].raised:
                lines.append("Traceback (most recent call last):")
                lines.append(f"{raised.name}: {raised.message}".removesuffix(": ").split("\n")[0])
    return lines


def output_lines(result: Result) -> list[str]:
    """What the interpreter shows of a step's prints and values."""
    lines = result.printed.splitlines()
    total = len(lines) + len(result.values)
    for value in result.values[:MAX_LINES]:
        lines += shown(value).splitlines()
    kept = [shortened(line, WIDTH) for line in lines[:MAX_LINES]]
    if total > MAX_LINES:
        kept.append(f"(and {total - MAX_LINES:,} more)")
    return kept
