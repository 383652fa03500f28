"""The kind `program`: a script must do what the solution does, on written and generated runs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import cast

from msgspec.structs import replace

from grader.authoring import (
    Cause,
    Check,
    Fault,
    Invalid,
    Reference,
    ReferenceCheck,
    Session,
    Verdict,
    WrongResult,
)
from grader.kinds.program.contract import Contract, each_once
from grader.kinds.program.judging import Judgement
from grader.kinds.program.runs import (
    Run,
    WrittenRun,
    generated_run,
    is_raised_by_the_run,
    solve,
    try_solving,
)
from grader.kinds.program.worker import RepeatRaisingRun, RunProgram
from grader.values import keys
from grader.values.generating import Generator, Origin
from grader.values.keys import Compare, CompareKey, GenerateFrom
from grader.values.nearby import some_of
from grader.values.showing import shown
from grader.values.variety import varied

CHARACTERS_PER_STEP = 4
"""Shrinking charges for an input by its size, and a line of text is cheap to run."""


class ProgramCheck(ReferenceCheck, frozen=True, kw_only=True):
    """A case of the kind `program`. docs/kinds.md describes its keys."""

    file: str
    runs: tuple[WrittenRun, ...] = ()
    generate: GenerateFrom | None = None
    compare: CompareKey = "close"
    prompts: bool = False
    errors: bool = False
    raises: tuple[str, ...] = ()

    CONTRACT = Contract
    STATES_SEED = True
    UNRECORDED = ("compare", "prompts", "errors", "raises")

    def prepared(self, layouts: Path) -> Check:
        if not (self.runs or self.generate):
            raise Invalid("Give the case `runs`, `generate` or both. A run with no input is `{}`.")
        if not re.fullmatch(r"\w[\w-]*\.py", self.file):
            fix = "Write the name of a Python file, with no folder, as in hello.py."
            raise Invalid(f"`file` is '{self.file[:80]}'. {fix}", "file")
        keys.check_keys(self.generate, self.comparison, self.raises)
        for n, written in enumerate(self.runs):
            try:
                Run.of(self.file, written)
            except WrongResult as error:
                raise Invalid(f"This run cannot be made, as {error}.", "runs", n) from None
        return self

    @property
    def comparison(self) -> Compare:
        return keys.comparison_of(self.compare)

    @cached_property
    def run(self) -> Run:
        """The first run. An input has only one."""
        return Run.of(self.file, self.runs[0])

    def functions(self) -> Sequence[str]:
        return [self.file.removesuffix(".py")]

    def course_functions(self) -> Mapping[str, bool]:
        return keys.functions_in(self.generate, self.comparison)

    def request(self) -> RunProgram:
        return self.run.request(RunProgram)

    def judge(self, session: Session) -> Verdict:
        judgement = self._judgement(session.reference)
        judgement.ask_ahead()
        raised = None
        try:
            got = session.ask(self.request())
        except Fault as fault:
            if fault.cause is Cause.NOT_WRITTEN:
                raise
            if not is_raised_by_the_run(fault):
                return judgement.of_fault(fault)
            raised = fault
            got = session.ask(self.run.request(RepeatRaisingRun))
        verdict = judgement.of_outcome(got, raised)
        session.forget_output()  # The dialogue shows it.
        return verdict

    def ask_ahead(self, reference: Reference) -> None:
        self._judgement(reference).ask_ahead()

    def input_text(self) -> str:
        text = str(self.run)
        if self.run.files:
            text += f" and the files {shown(self.run.files)}"
        return text

    def right_answers(self, reference: Reference) -> Sequence[str]:
        return self._judgement(reference).right_answers()

    def _judgement(self, reference: Reference) -> Judgement:
        contract = reference.contract(Contract)
        expected = solve(self.run, reference, contract.raises + self.raises)
        return Judgement(
            self.run, expected, contract, self.comparison, self.prompts, self.errors, reference
        )

    def decide_contract(self, reference: Reference, inputs: Sequence[Check]) -> Contract:
        cases = cast(Sequence[ProgramCheck], inputs)
        raises = each_once(name for case in cases for name in case.raises)
        return Contract.shown_by([solve(case.run, reference, raises) for case in cases], raises)

    def stub_sentences(self, reference: Reference) -> Sequence[str]:
        contract = reference.contract(Contract)
        sentences = contract.sentences()
        if self.prompts:
            sentences.append("Some cases check the wording of its prompts.")
        elif contract.reads:
            sentences.append("The wording of the prompts of input() is up to you.")
        if self.errors:
            sentences.append("Some cases check the wording of its error messages.")
        if self.comparison.is_exact:
            sentences.append("Some cases check the spaces at the ends of lines too.")
        return sentences + keys.float_sentences(self.comparison, contract.has_floats)

    def generated(self, random: Random) -> Sequence[Check]:
        if not self.generate and len(self.runs) < 2:
            return ()
        written = [self._on(Run.of(self.file, one)) for one in self.runs]
        return sorted(written, key=ProgramCheck.complexity)

    def generated_with(self, reference: Reference, random: Random) -> Sequence[Check]:
        """The generated ones come first, as only they can be shrunk."""
        if not self.generate:
            return self.generated(random)
        name = self.generate.source
        generator = Generator(name, reference.function(name), partial(generated_run, self.file))
        found: dict[str, ProgramCheck] = {}
        drawn = varied(partial(generator.draw, random), self.generate.count, lambda one: one[0][1:])
        for run, origin in drawn:
            found.setdefault(repr(run), self._on(run, origin))
        return [*sorted(found.values(), key=ProgramCheck.complexity), *self.generated(random)]

    def _on(self, run: Run, origin: Origin[Run] | None = None) -> "ProgramCheck":
        case = replace(self, runs=(run.written(),), generate=None)
        case.kept["origin"] = origin
        return case

    def smaller(self) -> Iterator[Check]:
        origin = self.kept.get("origin")
        if isinstance(origin, Origin):
            for run, its_origin in origin.simpler():
                yield self._on(run, its_origin)

    def neighbours(self, reference: Reference) -> Iterator["ProgramCheck"]:
        for run in some_of(list(self.run.nearby())):
            outcome = try_solving(run, reference)
            if not (outcome.status or outcome.runaway):
                yield self._on(run)

    def complexity(self) -> tuple[float, ...]:
        return self._complexity

    @cached_property
    def _complexity(self) -> tuple[float, ...]:
        texts = [*self.run.lines, *self.run.arguments, *self.run.files.values()]
        characters = sum(map(len, texts))
        size = len(texts) + characters // CHARACTERS_PER_STEP
        # Of two numbers with as many digits, the lesser has the lesser text.
        return size, characters, *"".join(texts).encode()[:200]
