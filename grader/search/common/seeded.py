"""What the kinds of case that involve chance have in common."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from grader.authoring import Case, Check, Generate, Invalid, PlainNumber, RequestFor, Session, junk

Number = Annotated[float, Meta(ge=-(10**12), le=10**12)]

SEEDS = 1_000_000


class SeededCheck(Check, frozen=True, kw_only=True):
    """A written case with no `seed` stands for copies of itself, seeded from the course's seed."""

    seed: Annotated[int, Meta(ge=0, le=10**15)] | None = None
    generate: Generate | None = None

    def copies(self) -> int:
        return 1

    def drawn(self, random: Random, progress: float) -> "SeededCheck":
        """Generate one input. `progress` runs from 0 to 1, so that small ones can come first."""
        raise NotImplementedError

    def generated(self, random: Random) -> Sequence[Check]:
        if self.generate:
            count = self.generate.count
            cases = [self.drawn(random, n / count) for n in range(count)]
        elif self.seed is None:
            cases = [self] * self.copies()
        else:
            return []
        cases = [replace(case, seed=random.randrange(SEEDS), generate=None) for case in cases]
        for case in cases:  # Not a field, as it is no key of a case file.
            case.kept["written"] = not self.generate
        return cases

    def simpler(self) -> Iterable[Check]:
        return ()

    def smaller(self) -> Iterable[Check]:
        """A written input is shown as written, since its hint speaks of it."""
        if self.kept.get("written"):
            return ()
        return self.simpler()

    def check_keys(self, needed: Sequence[str], optional: Sequence[str] = ()) -> None:
        """Refuse a missing key, and one that would have no effect."""
        given = self.as_data().keys() - {"function", "agent", *Case.__struct_fields__}
        if self.generate:
            allowed = {"generate"}
        else:
            allowed = {"seed", *needed, *optional}
        for key in sorted(given - allowed):
            raise Invalid(f"`{key}` has no effect in this case. Remove it.", key)
        for key in needed:
            if key not in given and not self.generate:
                raise Invalid(f"The case has no `{key}`. Add it, or use `generate`.")


def ask_numbers(session: Session, request: RequestFor[list[PlainNumber]], size: int) -> list[float]:
    values = session.ask(request)
    if len(values) != size:
        raise junk()
    return [float(value) for value in values]
