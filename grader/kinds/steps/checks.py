"""The kind `steps`: lines of Python must do with a submission what they do with the solution."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import combinations
from random import Random
from typing import cast

from msgspec.structs import replace

from grader.authoring import Check, CourseError, Fault, Reference, Session, Verdict, junk
from grader.kinds.steps import answers
from grader.kinds.steps.answers import Contract, Expected
from grader.kinds.steps.examples import check_examples, steps_of
from grader.kinds.steps.judging import Judgement
from grader.kinds.steps.keys import StepsKeys
from grader.kinds.steps.parsing import Steps, fits_in_a_run, free_names, generated_steps, numbers_in
from grader.kinds.steps.transcript import Transcript
from grader.kinds.steps.worker import EchoSteps, RaiseAgain, Run, RunSteps
from grader.values.generating import Generator, Origin, halves
from grader.values.keys import comparison_of, float_sentences, functions_in
from grader.values.showing import shortened

REPEATED = 3
"""How many of the longest runs are also run twice in a row."""
REDRAWN_STEPS = 1_200
"""The steps that may be tried to find simpler draws. The rest of the time is for leaving steps out."""
MAX_FOR_PAIRS = 12


@dataclass
class _Tried:
    """The runs that were offered as simpler draws. All the candidates of one failure share it."""

    runs: set[Steps] = field(default_factory=set)
    cost: int = 0


class StepsCheck(StepsKeys, frozen=True, kw_only=True):
    """A case of the kind `steps`. An input is a case with one run."""

    EXAMPLE = Transcript
    CONTRACT = Contract

    @cached_property
    def run(self) -> Run:
        """The first run. An input has only one."""
        steps = self.written[0]
        used = free_names(steps)
        names = tuple(name for name in self.names if name in used)
        known = self.from_solution
        return Run(self.module, steps, names, known.imports, known.views, known.given)

    def functions(self) -> Sequence[str]:
        return [f"{self.module}.{name}" for name in self._tested]

    @property
    def _tested(self) -> list[str]:
        return [name for name in self.names if name not in self.from_solution.ready_made]

    def course_functions(self) -> Mapping[str, bool]:
        return functions_in(self.generate, comparison_of(self.compare))

    def judge(self, session: Session) -> Verdict:
        """To load a file anew for each run is slow, so that is done only before a run can fail."""
        judgement = self._judgement(session.reference)
        judgement.ask_ahead()
        fault_of = partial(self._fault_of, session)
        try:
            got = answers.read(session.ask(RunSteps(self.run, fresh=False)), self.run)
            verdict = judgement.of_outcome(got, fault_of)
            if verdict.status == "passed" or got.was_fresh:
                return verdict
            session.forget_output()
            got = answers.read(session.ask(RunSteps(self.run, fresh=True)), self.run)
            return judgement.of_outcome(got, fault_of)
        except Fault as fault:
            return judgement.of_fault(fault)

    def _fault_of(self, session: Session, step: int) -> Fault:
        try:
            session.ask(RaiseAgain(self.run, step))
        except Fault as fault:
            return fault
        return junk()

    def ask_ahead(self, reference: Reference) -> None:
        self._judgement(reference).ask_ahead()

    def input_text(self) -> str:
        return shortened("; ".join(self.run.steps).replace("\n", " "), 600)

    def right_answers(self, reference: Reference) -> Sequence[str]:
        return self._judgement(reference).right_answers()

    def _judgement(self, reference: Reference) -> Judgement:
        expected = self._solved(reference)
        agreed = reference.contract(Contract)
        return Judgement(self.run, expected, agreed, comparison_of(self.compare), reference)

    def _solved(self, reference: Reference) -> Expected:
        return answers.solve(self.run, reference, (*self.raises, *self.from_solution.raises))

    def decide_contract(self, reference: Reference, inputs: Sequence[Check]) -> Contract:
        cases = cast(Sequence[StepsCheck], inputs)
        return answers.contract_of((case.run, case._solved(reference)) for case in cases)

    def stub_sentences(self, reference: Reference) -> Mapping[str, Sequence[str]]:
        agreed = reference.contract(Contract)
        about_floats = float_sentences(comparison_of(self.compare), agreed.has_floats)
        sentences = {}
        for name in self._tested:
            attributes = self.from_solution.attributes.get(name, ())
            own = [f"It must have the attribute `{one}`." for one in attributes]
            sentences[f"{self.module}.{name}"] = [*own, *agreed.sentences(), *about_floats]
        return sentences

    def generated_with(self, reference: Reference, random: Random) -> Sequence[Check]:
        """The generated runs come first, as their values can be shrunk too."""
        written = [*map(self._on, self.written), *self._examples(reference)]
        inputs = [*self._drawn(reference, random), *sorted(written, key=StepsCheck.complexity)]
        if not any(answers.shows_something(one._solved(reference).outcome) for one in inputs):
            raise CourseError(
                "No step of this case shows a value, prints or raises, so wrong code would pass. "
                "Add a step that looks at a result, such as `f(1)(2)`, `next(g)` or `list(g)`."
            )
        # Twice over, a run finds a list that all objects share, or a default value that grows.
        for one in sorted(inputs, key=StepsCheck.complexity)[-REPEATED:]:
            fits = fits_in_a_run(one.run.steps * 2)
            if fits and answers.does_the_same_twice(one.run, reference):
                inputs.append(self._on(one.run.steps * 2))
        return inputs

    def _examples(self, reference: Reference) -> Iterator["StepsCheck"]:
        for examples in self.from_solution.docstrings:
            case = self._on(steps_of(examples))
            check_examples(examples, reference.ask(EchoSteps(case.run, fresh=True)).results)
            yield case

    def _drawn(self, reference: Reference, random: Random) -> list["StepsCheck"]:
        if not self.generate:
            return []
        name = self.generate.source
        generator = Generator(name, reference.function(name), generated_steps)
        found: dict[Steps, StepsCheck] = {}
        for _ in range(self.generate.count):
            steps, origin = generator.draw(random)
            if steps and steps not in found:
                found[steps] = self._on(steps, origin)
        return sorted(found.values(), key=StepsCheck.complexity)

    def _on(self, steps: Steps, origin: Origin[Steps] | None = None) -> "StepsCheck":
        known = replace(self.from_solution, docstrings=(), attributes={})
        runs = ("\n".join(steps),)
        case = replace(self, runs=runs, generate=None, examples=(), from_solution=known)
        vars(case)["written"] = [steps]  # There is no need to parse them again.
        case.kept["origin"] = origin
        return case

    def smaller(self) -> Iterator[Check]:
        """Simpler draws come first, because a run with steps left out has no draws any more."""
        yield from self._redrawn()
        steps = self.run.steps
        known = free_names(steps)
        for left_out in _cuts(len(steps)):
            rest = tuple(step for n, step in enumerate(steps) if n not in left_out)
            if rest and free_names(rest) <= known:
                yield self._on(rest)

    def _redrawn(self) -> Iterator["StepsCheck"]:
        origin = self.kept.get("origin")
        if not isinstance(origin, Origin):
            return
        tried = cast(_Tried, self.kept.get("tried", _Tried()))
        for steps, its_origin in origin.simpler():
            if tried.cost > REDRAWN_STEPS:
                return
            if not steps or steps in tried.runs:
                continue
            case = self._on(steps, its_origin)
            if case.complexity() < self.complexity():
                tried.runs.add(steps)
                tried.cost += len(steps)
                case.kept["tried"] = tried
                yield case

    def complexity(self) -> tuple[float, ...]:
        return self._complexity

    @cached_property
    def _complexity(self) -> tuple[float, ...]:
        steps = self.written[0]
        text = "".join(steps)
        magnitude = sum(min(number, 1e300) for step in steps for number in numbers_in(step))
        spelling = text[:200].encode(errors="replace")  # So that no two runs tie.
        return len(steps), len(text), magnitude, sum(map(ord, text)), *spelling


def _cuts(count: int) -> Iterator[Sequence[int]]:
    """The steps to leave out: long stretches first, and last any two, such as a push and its pop."""
    for size in halves(count):
        for end in range(count, 0, -size):
            yield range(max(end - size, 0), end)
    if count <= MAX_FOR_PAIRS:
        yield from combinations(range(count), 2)
