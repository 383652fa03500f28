"""What `grader run` does with a topic: it tries a submission on some input, outside grading."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import click

from grader.counterexample import Counterexample
from grader.figures import Figure
from grader.record import CaseResult
from grader.runner.faults import Fault
from grader.runner.session import Session

Options = Mapping[str, Any]
"""The value of each option of the command line, by its name."""


class Trial(NamedTuple):
    """One program on one input. Its counterexample is what it did, whether right or wrong."""

    name: str
    outcome: CaseResult

    @classmethod
    def ended(
        cls, name: str, example: Counterexample | None, remark: str, rule: str | None = None
    ) -> "Trial":
        """With the `rule` that it broke, if it broke one."""
        outcome = CaseResult(
            id="run", kind="run", status="passed", message=remark, rule=rule, counterexample=example
        )
        if rule:
            outcome.status = "failed"
        return cls(name, outcome)

    @classmethod
    def faulted(cls, name: str, fault: Fault, example: Counterexample | None = None) -> "Trial":
        """The trial of a program that crashed, or passed a limit."""
        remark = str(fault)
        if fault.status == "timed_out":
            remark += " Allow more with --timeout."
        trial = cls.ended(name, example, remark, fault.rule)
        trial.outcome.status = fault.status
        trial.outcome.traceback = fault.frames
        return trial


Attempt = Callable[[Session], Trial]


class Input(NamedTuple):
    """What the command was asked to run."""

    name: str
    case: object
    """The case that `name` stands for, if it stands for one."""
    layouts: Sequence[Path]
    """The folders in which a layout's name is looked up. The last one wins."""
    seed: int


class Animation(Protocol):
    phases: Sequence[tuple[str, int]]
    """What each part of the time counts, such as "Move", and how many of those it has."""

    def frame(self, columns: int, rows: int | None = None, time: int | None = None) -> list[str]:
        """With no `time`, the end."""
        ...


class Demo:
    """Only `attempts` is required."""

    help = ""
    """Its part of `grader run --help`: the inputs that it takes, and some examples."""
    options: Sequence[click.Option] = ()
    """Its own options of `grader run`. To give one of them chooses this topic."""
    limits: Sequence[click.Option] = ()
    """More options, which only adjust a run and so choose nothing."""
    borrows: Sequence[str] = ()
    """The names of other topics' `options` that it reads too, such as "searches" for `-a`."""
    inputs: Sequence[str] = ()
    """Inputs that are only a name. All the demos that list a name run on it together."""

    def attempts(self, given: Input, options: Options) -> Sequence[Attempt]:
        """One for each program to try, or none if this topic has no use for the input."""
        raise NotImplementedError

    def suggestions(self, given: Input) -> Mapping[str, Sequence[str]]:
        """Other inputs that show the code of this case well, for the practice site to offer.

        Each name comes with the options that `grader run` would need, as a list of words.
        """
        return {}

    def picture(self, trials: Sequence[Trial], columns: int) -> list[str] | None:
        """The trials in the terminal. With None, each counterexample is drawn by itself."""
        return None

    def figures(self, trials: Sequence[Trial]) -> list[Figure]:
        """Figures that compare the trials, for the terminal and the page."""
        return []

    def animation(self, trials: Sequence[Trial]) -> Animation | None:
        return None

    def narration(self, trial: Trial) -> Iterable[str]:
        """A line for each step, for trials that have no animation."""
        return ()


def listed(values: Iterable[str]) -> list[str]:
    """The words of an option that may be repeated, or given as a list with commas."""
    return [word for value in values for word in value.replace(",", " ").split()]
