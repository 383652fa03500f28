"""What a course file holds, and the keys that every case has."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

Seconds = Annotated[float, Meta(gt=0, le=86_400)]
Points = Annotated[float, Meta(ge=0, le=1_000_000)]
Fraction = Annotated[float, Meta(gt=0, le=1)]
Count = Annotated[int, Meta(ge=1, le=1_000_000)]


class Limits(Struct, frozen=True):
    seconds: Seconds = 5
    total_seconds: Seconds = 480
    memory_mb: Annotated[int, Meta(ge=64, le=1_000_000)] = 512
    output_kb: Count = 8
    evidence_mb: Count = 8
    processes: Count = 1
    file_mb: Count = 16


class Question(Struct, frozen=True):
    id: str
    points: Points
    title: str = ""
    aliases: tuple[str, ...] = ()
    cases: tuple[str, ...] = ()
    """Folders and files, relative to the course file. By default, the folder named `id`."""
    partial_credit: bool = False
    seconds: Seconds | None = None
    scale_to: Points | None = None
    """What it is worth, if not `points`. Its cases and tiers go on counting in `points`."""
    extra_credit: bool = False
    manual: bool = False
    """Whether it is marked by hand. It then has no cases."""
    files: tuple[str, ...] = ()
    """The names or patterns of the files that a marker reads."""
    by_function: bool = False
    """Whether each function earns an equal share by itself. `partial_credit` overrides it."""
    edge_cases: dict[str, Fraction] = {}
    """Demands, each with the part of a function's points that is lost if it is not met."""
    forbid: tuple[str, ...] = ()
    """What the code that its functions can reach may not use, such as `for` or `sorted`."""
    require: tuple[str, ...] = ()
    """What that code must use, such as `recursion`."""

    @property
    def unmarked(self) -> bool:
        return self.manual

    @property
    def worth(self) -> float:
        if self.scale_to is None:
            return self.points
        return self.scale_to

    def scaled(self, value: float) -> float:
        """What points that are written in its case files are worth in the result."""
        if self.scale_to is None or not self.points:
            return value
        return value * self.scale_to / self.points

    def with_points(self, left: float) -> "Question":
        """With only so many of its `points`, each worth as much as before."""
        if self.scale_to is None:
            return replace(self, points=left)
        return replace(self, points=left, scale_to=round(self.scaled(left), 12))


class CourseFile(Struct, frozen=True):
    questions: tuple[Question, ...]
    version: Literal[1] = 1
    title: str = "Search"
    seed: int = 1
    layouts: str = "../layouts"
    interface: str = "default"
    """Another form of submission that is accepted too. A topic declares it."""
    waive: tuple[str, ...] = ()
    """Demands that the topics declare, and that this course does not make."""
    limits: Limits = Limits()
    plugins: tuple[str, ...] = ()
    names: dict[str, str] = {}
    """For another interface: what its submissions call each function of our stubs."""
    given: tuple[str, ...] = ()
    """The files and folders that the course provides. They replace a submission's copies."""
    requirements: tuple[str, ...] = ()
    """The libraries that solutions may import, as pip names them."""


HINT_PLACEHOLDER = "Write your hint here."


class Hint(Struct, frozen=True):
    """Advice for each submission that gives one wrong answer on one input."""

    answer: str
    text: str
    input: dict[str, Any] = {}
    """The keys that replace the case's own to make that input."""


class Case(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    kind: str
    question: str = ""
    """Only for a case that is run from a file outside its course."""
    hint: str = ""
    points: Points | None = None
    hidden: bool = False
    seconds: Seconds | None = None
    hint_for: tuple[str, ...] = ()
    """The broken rules and the diagnoses that the hint is about. By default, it is about any."""
    hints: tuple[Hint, ...] = ()

    def located(self, path: Path) -> Any:
        """This case, with what it needs from beside its own file. A fault raises `Invalid`."""
        return self

    def prepared(self, layouts: Path) -> Any:
        """This case, checked and with the files that it names read in. A fault raises `Invalid`."""
        return self
