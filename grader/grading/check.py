"""What a kind of case provides. docs/topics.md shows how to write one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from random import Random
from typing import ClassVar

import msgspec
from msgspec import Struct

from grader.counterexample import CaseKeys, Counterexample
from grader.course.model import Case, Count
from grader.grading.verdict import Verdict
from grader.record import Diagnosis, Listing
from grader.runner.session import Reference, Session
from grader.runner.worker.request import Request

_fields = cache(msgspec.structs.fields)


class Generate(Struct, frozen=True):
    """The usual type of a case's key `generate`."""

    count: Count


class Check(Case, frozen=True, kw_only=True):
    """A kind of case. Its fields are the keys of a case file.

    Most kinds write `judge`, `functions`, `generated` and `smaller`, and only `judge` is required.
    A generated input is itself a case of the same kind.
    """

    EXAMPLE: ClassVar[type[Counterexample]] = Counterexample
    """The class of its counterexamples."""
    MEASURED: ClassVar[type] = object
    """The type of `Verdict.measured`."""
    UNRECORDED: ClassVar[tuple[str, ...]] = ()
    """The keys that can be edited without making a recording stale."""
    IMPLIED: ClassVar[tuple[str, ...]] = ()
    """The keys that are read from the solution. A recording's inputs keep their own."""
    MINOR_NOTES: ClassVar[bool] = False
    """Whether its notes only say how it was checked."""

    # What most kinds need.

    def judge(self, session: Session) -> Verdict:
        """Ask the session for evidence on this one input, and judge it."""
        raise NotImplementedError(f"{type(self).__name__} has no method `judge`.")

    def functions(self) -> Sequence[str]:
        """The functions or classes that it tests, each as FILE.NAME."""
        return ()

    def generated(self, random: Random) -> Sequence["Check"]:
        """The inputs that this case stands for, smallest first. A written case has none."""
        return ()

    def smaller(self) -> Iterable["Check"]:
        """Inputs to try in place of this one when it fails, the boldest cuts first."""
        return ()

    # Explaining a failure. None of these can change a score.

    def diagnose(self, verdict: Verdict, session: Session) -> Diagnosis | None:
        """The misconception behind this failure, if one is known. It may ask for more evidence."""
        return None

    def complexity(self) -> tuple[float, ...]:
        """Shrinking accepts only a strict fall in this. It begins with the input's size.

        By default, it counts the values in the case's keys, and then adds up their magnitudes.
        """
        keys = self.as_data()
        del keys["kind"]
        magnitudes = [part for value in keys.values() for part in _magnitudes(value)]
        return len(magnitudes), sum(magnitudes)

    def input_text(self) -> str:
        """This one input in a line, such as `f(2)`. The class page names a mistake by it."""
        return ""

    def needs_shrinking(self, verdict: Verdict) -> bool:
        """Whether this failure is shrunk even if the input is written, as it is too large to read."""
        return False

    def listing(self) -> Listing | None:
        """Its own visibility, number and tags on Gradescope, if it has any."""
        return None

    def relies_on(self) -> Sequence[str]:
        """The submission's other functions that the tested one calls. Their failures come first."""
        return ()

    # Edge cases, which a course may waive or charge less for.

    def demands(self) -> set[str]:
        """What this input asks beyond the ordinary, as keys of its topic's `waivers`."""
        return set()

    def without(self, demand: str) -> "Check | None":
        """The same input without that demand, if there is one. It shows what caused a failure."""
        return None

    def explains(self, demand: str, verdict: Verdict) -> bool:
        """Whether the demand can be the cause of this failure. If not, it is no edge case."""
        return True

    # Points.

    def passes_trivially(self) -> bool:
        """Whether a constant, such as [], None or 0, passes. Such cases alone earn nothing."""
        return False

    def thresholds(self) -> Sequence[str]:
        """What each of its tiers asks. A case with tiers counts only if the other cases pass."""
        return ()

    # The course's solutions.

    def uses_reference(self) -> bool:
        """Whether `judge` and `generated_with` may ask the reference, as `session.reference`."""
        return False

    def generated_with(self, reference: Reference, random: Random) -> Sequence["Check"]:
        """As `generated`, for a case that uses the reference. A hand-out gets a recording of these."""
        return self.generated(random)

    def course_functions(self) -> Mapping[str, bool]:
        """What it needs from `Reference.function`, and for each whether `judge` itself calls it.

        Only those that `judge` calls go into a hand-out.
        """
        return {}

    def compared(self, verdict: Verdict, reference: object) -> Verdict:
        """The final verdict, given what was recorded as `measured` in the reference's, or None."""
        return verdict

    # Speed.

    def request(self) -> Request | None:
        """What `judge` asks, if it asks just once. Generated inputs then go out in bulk."""
        return None

    # The rest is there to be used, and no kind overrides it.

    def inputs(self, seed: str) -> Sequence["Check"]:
        """What `generated` gives under this seed."""
        # A batch asks once for each submission, and the inputs carry their own cached tables.
        if seed not in self._inputs:
            self._inputs.clear()
            self._inputs[seed] = self.generated(Random(seed))
        return self._inputs[seed]

    def as_data(self) -> CaseKeys:
        """The keys of a case file with this input, and none that concern points or feedback."""
        given = {"kind": self.kind}
        for field in _fields(type(self)):
            value = getattr(self, field.name)
            # By value, as a default is no longer the same object in another process.
            if field.name not in Case.__struct_fields__ and value != field.default:
                given[field.encode_name] = value
        data: CaseKeys = msgspec.json.decode(msgspec.json.encode(given))
        return data

    @cached_property
    def demanded(self) -> set[str]:
        """What `demands` returns, worked out once."""
        return self.demands()

    @cached_property
    def kept(self) -> dict[str, object]:
        """For what the grader has worked out about this case, and can use for the next submission."""
        return {}

    @cached_property
    def _inputs(self) -> dict[str, Sequence["Check"]]:
        return {}


class ReferenceCheck(Check, frozen=True, kw_only=True):
    """A kind whose task is set by the course's solution: the submission must do what that does."""

    CONTRACT: ClassVar[type | None] = None
    """The type of what `decide_contract` returns, for a kind that has that method."""
    STATES_SEED: ClassVar[bool] = False
    """Whether its stub tells students to draw from a seeded `random` just as the solution does."""

    def uses_reference(self) -> bool:
        return True

    def decide_contract(self, reference: Reference, inputs: Sequence[Check]) -> object:
        """What holds for every input of every case of this function, as plain data.

        It is called once, with inputs of all those cases. `reference.contract` then returns it.
        """
        raise NotImplementedError(f"{type(self).__name__} has no method `decide_contract`.")

    def old_answers_serve(self, reference: Reference, inputs: Sequence[Check]) -> bool:
        """Whether a recording that has no contract says enough to decide one."""
        return False

    def answers_by_chance(self) -> bool:
        """Whether the solution's answers are samples, which may differ between runs and be right."""
        return False

    def ask_ahead(self, reference: Reference) -> None:
        """Ask the reference what `judge` will ask of it, so that many submissions can share that."""

    def right_answers(self, reference: Reference) -> Sequence[str]:
        """What the solution does on this input, in the words of `Verdict.answer`."""
        return ()

    def neighbours(self, reference: Reference) -> Iterable["ReferenceCheck"]:
        """Inputs a little unlike this written one, on which the solution ends with an answer."""
        return ()

    def stub_sentences(self, reference: Reference) -> Sequence[str] | Mapping[str, Sequence[str]]:
        """What it demands, in full sentences, for the generated stub of its first function.

        A case that tests several may give the sentences of each, by FILE.NAME.
        """
        return ()


def _magnitudes(data: object) -> Iterator[float]:
    """A number for each part of some plain data, which says how large that part is by itself."""
    if isinstance(data, dict):
        data = list(data.values())
    if isinstance(data, list):
        yield 0
        for item in data:
            yield from _magnitudes(item)
    elif isinstance(data, str):
        yield len(data)
    elif isinstance(data, int | float):
        yield min(abs(data), 1e300)
    else:
        yield 0
