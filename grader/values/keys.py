"""The keys that the general kinds of case share: `compare`, `generate` and `raises`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from grader.authoring import Count, Invalid, check_name


class Compare(Struct, frozen=True, omit_defaults=True):
    """A case's `compare`."""

    tolerance: Annotated[float, Meta(ge=0)] | None = None
    """With None, floats may differ by rounding. With 0, nothing may differ, not even a space."""
    unordered: bool = False
    function: str = field(default="", name="with")
    distribution: bool = False

    @property
    def is_exact(self) -> bool:
        return self.tolerance == 0


CompareKey = Literal["close", "exact", "unordered", "distribution"] | Compare
COMPARISONS = {
    "close": Compare(),
    "exact": Compare(tolerance=0),
    "unordered": Compare(unordered=True),
    "distribution": Compare(distribution=True),
}


class GenerateFrom(Struct, frozen=True):
    """A case's `generate`."""

    count: Count
    source: str = field(name="from")


def comparison_of(key: CompareKey) -> Compare:
    """The long form of a case's `compare`."""
    if isinstance(key, Compare):
        return key
    return COMPARISONS[key]


def check_keys(
    generate: GenerateFrom | None, compare: Compare, raises: Sequence[str], samples: bool = False
) -> None:
    """Raise `Invalid` if these keys are not well formed. `samples` allows `distribution`."""
    if compare.distribution and not samples:
        raise Invalid("Only a case of `kind: function` can compare a distribution.", "compare")
    if compare.distribution and (compare.function or compare.tolerance is not None):
        raise Invalid("A distribution takes no `with` and no `tolerance`. Delete that.", "compare")
    if generate:
        check_name(generate.source, "generate", "from")
    if compare.function:
        check_name(compare.function, "compare", "with")
    for n, name in enumerate(raises):
        if not all(word.isidentifier() for word in name.split(".")):
            fix = "Write it as in `raises: [IndexError, KeyError]`."
            raise Invalid(f"'{name}' is not the name of an exception. {fix}", "raises", n)


def functions_in(generate: GenerateFrom | None, compare: Compare) -> dict[str, bool]:
    """The course's functions that these keys name, as `Check.course_functions` returns them."""
    used = {}
    if generate:
        used[generate.source] = False
    if compare.function:
        used[compare.function] = True
    return used


def float_sentences(compare: Compare, has_floats: bool) -> list[str]:
    """What a stub says about rounding."""
    if compare.function or not has_floats:
        return []
    if compare.is_exact:
        return ["Some cases allow no rounding error in a float."]
    return ["A small rounding error in a float is allowed."]
