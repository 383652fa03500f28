"""The keys of a case of the kind `steps`."""

from functools import cached_property
from pathlib import Path, PurePath

from msgspec import Struct

from grader.authoring import Check, Invalid, ReferenceCheck, check_name
from grader.kinds.steps.examples import Docstring
from grader.kinds.steps.parsing import Steps, steps_in, written_text
from grader.values.keys import CompareKey, GenerateFrom, check_keys, comparison_of


class FromSolution(Struct, frozen=True, omit_defaults=True):
    """What the steps need to know of the solution's source. A hand-out's case states it."""

    imports: tuple[str, ...] = ()
    """The imports from libraries and given files that the steps rely on."""
    views: dict[str, tuple[str, ...]] = {}
    """For each tested class, what its objects show."""
    attributes: dict[str, tuple[str, ...]] = {}
    """For each tested class, the attributes that the steps use and that no stub can show."""
    ready_made: tuple[str, ...] = ()
    """Those of `names` that are starter code, as no line of theirs is marked as the solution."""
    given: tuple[str, ...] = ()
    docstrings: tuple[Docstring, ...] = ()
    raises: tuple[str, ...] = ()
    """The exceptions that the docstrings show."""


class StepsKeys(ReferenceCheck, frozen=True, kw_only=True):
    """docs/kinds.md describes them."""

    file: str
    runs: tuple[str | dict[str, str], ...] = ()
    generate: GenerateFrom | None = None
    examples: str | tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """The file's functions and classes that are tested. Those that the steps use are added."""
    compare: CompareKey = "close"
    raises: tuple[str, ...] = ()
    from_solution: FromSolution = FromSolution()

    UNRECORDED = ("compare", "raises")
    IMPLIED = ("names", "from_solution")

    @property
    def module(self) -> str:
        return PurePath(self.file).stem

    @property
    def documented(self) -> tuple[str, ...]:
        """The functions and classes whose docstrings are run, each as FILE.NAME."""
        if isinstance(self.examples, str):
            return (self.examples,)
        return self.examples

    @cached_property
    def written(self) -> list[Steps]:
        return [steps_in(written_text(run)) for run in self.runs]

    def prepared(self, layouts: Path) -> Check:
        if not (self.runs or self.generate or self.examples):
            raise Invalid("Give the case `runs`, `generate` or `examples`.")
        if self.file.removeprefix(self.module) not in ("", ".py", ".ipynb"):
            message = f"`file` cannot be '{self.file}'. Name a file with no folder, as in `m.py`."
            raise Invalid(message, "file")
        comparison = comparison_of(self.compare)
        if comparison.function:
            fix = "Write a step that gives True or False for what you want to check."
            raise Invalid(f"A case of the kind `steps` takes no judge. {fix}", "compare")
        check_keys(self.generate, comparison, self.raises)
        for name in self.documented:
            check_name(name, "examples")
            if name.partition(".")[0] != self.module:
                fix = f"Write it as `{self.module}.NAME`, or change `file`."
                raise Invalid(f"'{name}' is not in {self.file}. {fix}", "examples")
        for n, run in enumerate(self.runs):
            try:
                steps = steps_in(written_text(run))
            except ValueError as error:
                message = f"This run cannot be used, as {error}. Correct it."
                raise Invalid(message, "runs", n) from None
            if not steps:
                raise Invalid("This run has no steps. Give it some, or remove it.", "runs", n)
        return self
