"""How far a value may be from the solution's, and whether two numbers are that close."""

import cmath
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

NUMBERS = (int, float, complex, Fraction, Decimal)
EXACT_NUMBERS = (Fraction, Decimal)
ROUNDED_DIGITS = 24
"""A decimal with more digits has been rounded, as Python keeps 28."""


class Tolerance(NamedTuple):
    """What may differ. Two numbers are close if any one of the first three fields allows it."""

    relative: float = 0
    absolute: float = 0
    of_whole_numbers: float = 0
    """The only one that applies to two ints, as they have no rounding to forgive."""
    dtypes: bool = False
    """Whether arrays and columns must hold the same kind of item, such as ints or floats."""
    private: bool = True
    """Whether an attribute that starts with an underscore counts, if both objects have it."""
    defaults: bool = True
    """Whether an entry of a defaultdict counts if a mere look-up could have made it."""


EXACT = Tolerance()
CLOSE = Tolerance(relative=1e-9)
UNCHANGED = Tolerance(dtypes=True, defaults=False)
"""For an argument that must be the same after a call as before."""


def are_close(got: Any, expected: Any, tolerance: Tolerance) -> bool:
    """For two numbers that are not equal."""
    if got != got or expected != expected:
        return bool(got != got and expected != expected)
    if isinstance(got, int) and isinstance(expected, int):
        return abs(got - expected) <= tolerance.of_whole_numbers
    is_given = bool(tolerance.of_whole_numbers)
    try:
        if isinstance(expected, EXACT_NUMBERS) and not is_given:
            return _is_rounded_alike(got, expected)
        if isinstance(expected, int) and not is_given:
            if isinstance(got, float) and got.is_integer():
                return False  # It is another whole number, however near.
            if not (tolerance.relative or tolerance.absolute):
                return False
        if isinstance(got, int) and not (tolerance.relative or tolerance.absolute):
            return False  # `isclose` would round a long int to a float.
        return cmath.isclose(got, expected, rel_tol=tolerance.relative, abs_tol=tolerance.absolute)
    except OverflowError:
        return False


def _is_rounded_alike(got: object, expected: Fraction | Decimal) -> bool:
    """Fractions and decimals are there to be exact, so only a decimal's last digits may differ."""
    if not (isinstance(got, Decimal) and isinstance(expected, Decimal)):
        return False
    if max(len(got.as_tuple().digits), len(expected.as_tuple().digits)) <= ROUNDED_DIGITS:
        return False
    if not (got.is_finite() and expected.is_finite()):
        return False
    gap = abs(Fraction(got) - Fraction(expected))
    return bool(gap * 10**ROUNDED_DIGITS <= abs(Fraction(expected)))
