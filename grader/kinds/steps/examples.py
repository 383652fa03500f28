"""The examples in a solution's docstrings, and whether the solution agrees with them."""

import ast
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from grader.authoring import CourseError, source
from grader.kinds.steps.objects_worker import without_addresses
from grader.kinds.steps.parsing import Steps, steps_in
from grader.kinds.steps.worker import Result
from grader.values.showing import shortened


class Example(Struct, frozen=True, omit_defaults=True):
    """What follows one `>>>`."""

    code: str
    shows: str = ""
    raises: str = ""
    """The name of the exception, if it shows a traceback."""


Docstring = tuple[Example, ...]
"""The examples of one docstring. They make one run."""


def docstrings_of(definition: source.Definition) -> list[Docstring]:
    """Its own examples, and those of a class's public methods. Raises ValueError for a bad one."""
    definitions = [definition]
    if isinstance(definition, ast.ClassDef):
        for member in definition.body:
            if isinstance(member, source.Definition) and source.is_public(member.name):
                definitions.append(member)
    found = [_examples_in(ast.get_docstring(one) or "", one.name) for one in definitions]
    return [examples for examples in found if examples]


def _examples_in(text: str, name: str) -> Docstring:
    import doctest  # It is slow to import.

    examples = []
    for one in doctest.DocTestParser().get_examples(text, name):
        if one.options.get(doctest.SKIP) or not steps_in(one.source):
            continue
        raises = (one.exc_msg or "").partition(":")[0].strip().rpartition(".")[2]
        examples.append(Example(one.source.rstrip(), one.want, raises))
    return tuple(examples)


def steps_of(examples: Docstring) -> Steps:
    return tuple(step for example in examples for step in steps_in(example.code))


def check_examples(examples: Docstring, results: Sequence[Result]) -> None:
    """Raise `CourseError` unless the solution, whose values were echoed, does as they show."""
    waiting = list(results)
    for example in examples:
        own = [waiting.pop(0) for _ in steps_in(example.code)]
        raised = next((result.raised for result in own if result.raised), None)
        printed = "".join(result.printed for result in own)
        if raised:
            agrees = raised.name == example.raises
            printed = f"{raised.name}: {raised.message}"
        else:
            agrees = not example.raises and _says_the_same(example.shows, printed)
        if not agrees:
            raise CourseError(
                f"The docstring's example `{shortened(example.code, 80)}` shows "
                f"{_quoted(example.raises or example.shows)}, but the solution gives "
                f"{_quoted(printed)}. Students would be misled, so correct one of the two."
            )


def _says_the_same(shown: str, printed: str) -> bool:
    import doctest

    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    if doctest.OutputChecker().check_output(without_addresses(shown), printed, flags):
        return True
    if "0x..." in printed and shown.startswith("<"):  # It shows a default repr, in any spelling.
        return True
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return bool(ast.literal_eval(shown) == ast.literal_eval(printed))  # As sets in any order.
    return False


def _quoted(text: str) -> str:
    if not text.strip():
        return "nothing"
    return f"`{shortened(' '.join(text.split()), 100)}`"
