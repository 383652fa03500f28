"""Whether a run prints what the solution prints, and the first line on which it does not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.kinds.program import dialogue
from grader.kinds.program.console_worker import Event, Kind
from grader.kinds.program.dialogue import Mark, has, text_of, tidied
from grader.kinds.program.worker import Outcome
from grader.values import outputs
from grader.values.closeness import Tolerance
from grader.values.keys import Compare


@dataclass
class Printing:
    """What the solution prints on one run, and the keys that say how to compare it."""

    expected: Outcome
    compare: Compare
    tolerance: Tolerance
    prompts: bool

    @cached_property
    def wanted(self) -> str:
        return self.output(self.expected.events)

    def output(self, events: Sequence[Event]) -> str:
        """The part of a dialogue that is compared."""
        return text_of(tidied(events), *self._kinds)

    def is_right(self, got: Outcome) -> bool:
        if not self._difference(self.output(got.events), self.wanted):
            return True
        theirs = {self.output(events) for events in self._dialogues(got)}
        ours = {self.wanted}
        if not self.prompts:
            theirs.update(dialogue.readings(got))
            ours.update(dialogue.readings(self.expected))
        return any(not self._difference(one, other) for one in theirs for other in ours)

    def nearest(self, got: Outcome) -> list[Event]:
        """The dialogue, with those parts taken as prompts that leave the most output right."""

        def closeness(events: list[Event]) -> tuple[float, int]:
            extra_lines = abs(self.output(events).count("\n") - self.wanted.count("\n"))
            mark = self.first_difference(events)
            if not mark:
                return math.inf, -extra_lines
            return mark.line, -extra_lines

        return max(self._dialogues(got), key=closeness)

    def _dialogues(self, got: Outcome) -> list[list[Event]]:
        """Each way to tell the program's output from its prompts and errors, the likeliest first."""
        events = tidied(got.events)
        found = [events]
        if not self.prompts:
            found.append(dialogue.with_results_in_prompts(events))
            if has(self.expected.events, "prompt"):
                found[:0] = dialogue.with_printed_prompts(events)
        if got.status and has(self.expected.events, "error"):
            found += [dialogue.with_printed_error(one) for one in found]
        return found

    def first_difference(self, events: Sequence[Event]) -> Mark | None:
        if self.compare.unordered:
            return None
        got = self.output(events)
        found = outputs.first_wrong_line(got, self.wanted, self.tolerance, self.compare.is_exact)
        if not found:
            return None
        return Mark(found[0], self._kinds)

    def explained(self, events: Sequence[Event]) -> str:
        """Sentences about the first line that is wrong."""
        where = self._difference(self.output(events), self.wanted)
        if self.compare.unordered:
            return f"Any order will do, so its lines were sorted. {where}"
        if has(events, "prompt") and not self.prompts:
            return f"{where} Prompts and what is typed do not count as lines."
        return where

    def fault_in_errors(self, got: Outcome) -> str:
        """Sentences about what is wrong on standard error, or "" if nothing is."""
        ours = self.expected.events
        shown = text_of(got.events, "output", "error")
        if got.status and not self._difference(shown, text_of(ours, "output", "error")):
            return ""
        errors = text_of(self.nearest(got), "error")
        return self._difference(errors, text_of(ours, "error"))

    @property
    def _kinds(self) -> tuple[Kind, ...]:
        if self.prompts:
            return ("output", "prompt")
        return ("output",)

    def _difference(self, got: str, expected: str) -> str:
        if self.compare.unordered:
            got = outputs.sorted_lines(got)
            expected = outputs.sorted_lines(expected)
        return outputs.text_difference(got, expected, self.tolerance, self.compare.is_exact)
