"""What a script is judged on. It is decided once, from its solution and from all its cases."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from grader.kinds.program.dialogue import has
from grader.kinds.program.floats import floats_of
from grader.kinds.program.runs import Expected

MAX_NAMES = 20


class Contract(Struct, frozen=True, omit_defaults=True):
    """The facts about a script. Each holds if any one case or run shows it."""

    raises: tuple[str, ...] = ()
    """What the cases list under `raises`."""
    raised: tuple[str, ...] = ()
    statuses: tuple[int, ...] = ()
    """The exit statuses of the solution, other than 0."""
    writes: tuple[str, ...] = ()
    """Some of the files that the solution writes."""
    reads: bool = False
    draws: bool = False
    has_floats: bool = False

    @classmethod
    def shown_by(cls, answers: Sequence[Expected], raises: tuple[str, ...]) -> "Contract":
        outcomes = [answer.outcome for answer in answers]
        statuses = {answer.outcome.status for answer in answers if not answer.exception}
        return cls(
            raises=raises,
            raised=each_once(answer.exception for answer in answers if answer.exception),
            statuses=tuple(sorted(statuses - {0})),
            writes=each_once(name for one in outcomes for name in one.files)[:MAX_NAMES],
            reads=any(has(one.events, "typed") for one in outcomes),
            draws=any(one.draws for one in outcomes),
            has_floats=any(map(floats_of, outcomes)),
        )

    def sentences(self) -> list[str]:
        """The contract in plain words, for the stub."""
        sentences = [
            "This file is run as a program. What it prints is checked, so print nothing else."
        ]
        if self.reads:
            sentences.append("It must ask for all the input that the task needs, and for no more.")
        if self.draws:
            sentences.append(
                "Each run starts `random` from the same seed, so draw just as the task says."
            )
        if self.writes:
            sentences.append("The files that it writes are checked.")
        if self.statuses:
            statuses = " or ".join(map(str, self.statuses))
            sentences.append(f"Its exit status is checked: on some runs it must be {statuses}.")
        else:
            sentences.append("It must end with exit status 0, as a program normally does.")
        if self.raised:
            sentences.append(f"On some runs it must raise {' or '.join(self.raised)}.")
        return sentences


def each_once(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(names)))
