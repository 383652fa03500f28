"""Cooling schedules as a student types them: a name, or a formula in t."""

import ast
import math
import operator
from collections.abc import Callable

from grader.authoring import CourseError

NAMED = {
    "fast": "0.9 ** t",
    "slow": "0.998 ** t",
    "linear": "1 - t / (steps + 1)",
    "constant": "1",
}
OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
}
FUNCTIONS: dict[str, Callable[..., float]] = {"exp": math.exp, "log": math.log, "sqrt": math.sqrt}


def temperatures(schedule: str, steps: int) -> tuple[float, ...]:
    """From t = 1, until the steps are used up or T is no longer above 0."""
    text = NAMED.get(schedule.strip().lower(), schedule).replace("^", "**").replace("math.", "")
    found: list[float] = []
    try:
        formula = ast.parse(text.strip(), mode="eval").body
        for t in range(1, steps + 1):
            if not 0 < (heat := _value(formula, {"t": t, "steps": steps})) < math.inf:
                break
            found.append(heat)
    except (ArithmeticError, ValueError) as error:
        message = f"The schedule '{schedule}' has no value at t = {len(found) + 1} ({error})."
        raise CourseError(f"{message} Change the formula.") from None
    except (SyntaxError, KeyError, TypeError, RecursionError):
        raise CourseError(
            f"'{schedule}' is not a schedule. Use {', '.join(NAMED)}, or a formula in t, such as "
            '"2 * 0.99 ** t". A formula may use + - * / ** exp log and sqrt.'
        ) from None
    return tuple(found)


def _value(node: ast.expr, names: dict[str, int]) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.Name(name):
            return names[name]
        case ast.UnaryOp(unary, operand):
            return OPERATORS[type(unary)](_value(operand, names))
        case ast.BinOp(left, sign, right):
            return OPERATORS[type(sign)](_value(left, names), _value(right, names))
        case ast.Call(ast.Name(name), [argument], []):
            return FUNCTIONS[name](_value(argument, names))
    raise SyntaxError
