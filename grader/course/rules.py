"""Rules of method: what a question's `forbid` and `require` may list, and how they are worded."""

import builtins
import importlib
import re
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress

from grader.course.errors import Invalid
from grader.course.model import CourseFile, Question

CONSTRUCTS = {
    "for": "a `for` loop or a comprehension",
    "for statement": "a `for` statement",
    "while": "a `while` loop",
    "comprehension": "a comprehension",
    "recursion": "recursion",
    "if": "`if`",
    "import": "an imported module",
    **{word: f"`{word}`" for word in ("lambda", "try", "break", "continue", "global", "yield")},
}
"""The parts of the language that a rule can name, with the words for each."""
METHODS = frozenset(
    name for kind in (str, list, dict, set, int, float) for name in dir(kind) if name[0] != "_"
)
LIBRARIES = ("matplotlib", "networkx", "numpy", "pandas", "scipy", "sklearn", "sympy", "torch")
"""A rule may name a library that is not installed, so a misspelling is told by this list."""
_DOTTED = r"[^\W\d]\w*(\.[^\W\d]\w*)*"


def spelled(rule: str) -> str:
    """A rule in its one spelling. `For` is `for`, and `sorted()` is `sorted`."""
    rule = " ".join(rule.split()).removesuffix("()").removeprefix("builtins.")
    first, _, rest = rule.partition(" ")
    if rule.lower() in CONSTRUCTS:
        return rule.lower()
    if first.lower() == "import":
        return f"import {rest}"
    if first.partition(".")[0] in ("list", "str", "dict", "set") and "." in first:
        return rule.partition(".")[2]
    return rule


def in_words(rule: str) -> str:
    """What a rule is about, as the object of "use"."""
    if rule.startswith("import "):
        return f"the module `{rule.removeprefix('import ')}`"
    return CONSTRUCTS.get(rule, f"`{rule}`")


def rule_sentences(question: Question) -> list[str]:
    """The question's rules, as students are told them."""
    sentences = []
    if question.require:
        sentences.append(f"You must use {_listed(question.require, 'and')}.")
    if question.forbid:
        sentences.append(f"You may not use {_listed(question.forbid, 'or')}, even in a helper.")
    return sentences


def _listed(rules: Iterable[str], conjunction: str) -> str:
    *others, last = (in_words(spelled(rule)) for rule in rules)
    if not others:
        return last
    return f"{', '.join(others)}, {conjunction} {last}"


def check_rules(settings: CourseFile, others: Iterable[CourseFile]) -> None:
    """Raise `Invalid` for a rule that cannot be meant. Questions are taken from the `others`."""
    provided = [name for one in (settings, *others) for name in (*one.given, *one.requirements)]
    modules = {re.split(r"\W", name.strip())[0] for name in provided}
    for n, question in enumerate(settings.questions):
        for key, rules in (("forbid", question.forbid), ("require", question.require)):
            for rule in rules:
                if question.manual:
                    raise Invalid(f"A manual question cannot have `{key}`.", "questions", n)
                if fix := _fix_for(spelled(rule), modules):
                    raise Invalid(f"`{key}` cannot have '{rule}'. {fix}", "questions", n)
        if both := set(map(spelled, question.forbid)) & set(map(spelled, question.require)):
            message = f"'{min(both)}' is both forbidden and required. Remove one."
            raise Invalid(message, "questions", n)


def _fix_for(rule: str, modules: Collection[str]) -> str:
    """What to write in place of a rule. It is empty for a sound rule."""
    words = {*CONSTRUCTS, *METHODS, *(name for name in dir(builtins) if name[0] != "_")}
    if rule in words or re.fullmatch(r"\.[^\W\d]\w*", rule):
        return ""
    if re.fullmatch(f"import {_DOTTED}", rule):
        return _fix_for_module(rule.removeprefix("import ").partition(".")[0], modules)
    if re.fullmatch(_DOTTED, rule) and "." in rule:
        module, name, *_ = rule.split(".")
        return _fix_for_module(module, modules) or _fix_for_member(module, name)
    return (
        f"{_guess(rule, words, 0.7)} A rule is a built-in function or method such as sorted, a "
        "library's function such as math.sqrt, a library's method such as .sort_values, a module "
        f"such as import numpy, or one of these: {', '.join(CONSTRUCTS)}."
    ).lstrip()


def _fix_for_module(module: str, provided: Collection[str]) -> str:
    known = {*sys.stdlib_module_names, *LIBRARIES, *provided}
    if module in known:
        return ""
    if module in ("np", "pd", "plt"):
        return "Write the library's full name, such as numpy."
    return _guess(module.lower(), known, 0.8)


def _fix_for_member(module: str, name: str) -> str:
    """Only a near miss is refused, as another version of Python may have that name."""
    if module in sys.stdlib_module_names:
        with suppress(ImportError):
            members = dir(importlib.import_module(module))
            if name not in members:
                return _guess(name, members, 0.75)
    return ""


def _guess(word: str, known: Iterable[str], likeness: float) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word, sorted(known), 2, likeness)
    if not close:
        return ""
    return f"Did you mean {' or '.join(map(repr, close))}?"
