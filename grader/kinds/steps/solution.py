"""Read in the solution's source what a case tests. The solution is not run for this."""

import ast
import builtins
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from random import Random

from grader.authoring import (
    CourseCode,
    CourseError,
    Invalid,
    choose_from,
    marked_ranges,
    read_module,
    source,
)
from grader.kinds.steps.examples import Docstring, docstrings_of, steps_of
from grader.kinds.steps.keys import FromSolution, StepsKeys
from grader.kinds.steps.objects_worker import BY_REPR
from grader.kinds.steps.parsing import Steps, free_names, generated_steps, imported_names, usage_of
from grader.values.generating import Generator

SAMPLES = 300
"""How many runs are generated to learn which names they use. No course's seed changes them."""
SAMPLED_STEPS = 10_000
Classes = Mapping[str, ast.ClassDef]


def implied_keys(case: StepsKeys, code: CourseCode) -> dict[str, object]:
    """The keys `names` and `from_solution`. Without solutions, the case stays as it is written."""
    if not code.solutions:
        return {}
    path = code.solutions / f"{case.module}.py"
    if not (path.is_file() or path.with_suffix(".ipynb").is_file()):
        if case.names:  # A hand-out may lie beside the solutions of another course.
            return {}
        raise Invalid(f"There is no solution {path.name}. Put it in {code.solutions}.", "file")
    blocks = read_module(path)
    docstrings = tuple(one for name in case.documented for one in _docstrings(name, blocks))
    runs = [*case.written, *map(steps_of, docstrings), *_sampled(case, code)]
    used = set(case.names)
    attributes: set[str] = set()
    for steps in runs:
        used |= free_names(steps) | imported_names(steps, case.module)
        attributes.update(*(usage_of(step).attributes for step in steps))

    imports = [block for block in blocks if _is_provided(block.node, code)]
    own = [block for block in blocks if block not in imports]
    defined = source.names_in(own)
    _check_names(case, used, defined, source.names_in(imports))
    classes = {node.name: node for node, _ in own if isinstance(node, ast.ClassDef)}
    names = used & defined
    names |= _returned_classes([node for node, _ in own if source.bound(node) & names], classes)
    tested = sorted(names & classes.keys())
    borrowed = used - defined
    if borrowed - source.names_in(imports) - vars(builtins).keys():
        borrowed.add("*")
    found = FromSolution(
        imports=tuple(ast.unparse(node) for node, _ in source.kept(imports, borrowed.__contains__)),
        views={name: _view(name, classes) for name in tested},
        attributes={name: _attributes(name, classes, attributes) for name in tested},
        ready_made=_ready_made(names, path, blocks),
        given=code.given,
        docstrings=docstrings,
        raises=tuple(sorted({one.raises for all_of in docstrings for one in all_of} - {""})),
    )
    return {"names": tuple(sorted(names)), "from_solution": found}


def _docstrings(name: str, blocks: list[source.Block]) -> list[Docstring]:
    body = [node for node, _ in blocks]
    for word in name.split(".")[1:]:
        known = {node.name: node for node in body if isinstance(node, source.Definition)}
        if word not in known:
            fix = choose_from(word, known)
            raise Invalid(f"The solution has no function or class {name}. {fix}", "examples")
        definition = known[word]
        body = definition.body
    try:
        docstrings = docstrings_of(definition)
    except ValueError as error:
        message = f"The examples of {name} cannot be used, as {error}. Correct them."
        raise Invalid(message, "examples") from None
    if not docstrings:
        fix = "Add some that start with >>>, or write the steps under `runs`."
        raise Invalid(f"The solution's docstring of {name} has no examples. {fix}", "examples")
    return docstrings


def _sampled(case: StepsKeys, code: CourseCode) -> Iterator[Steps]:
    if not case.generate:
        return
    name = case.generate.source
    generator = Generator(name, code.function(name), generated_steps)
    random = Random("names")
    room = SAMPLED_STEPS
    for _ in range(max(SAMPLES, case.generate.count)):
        steps, _origin = generator.draw(random)
        yield steps
        room -= len(steps)
        if room < 0:
            return


def _is_provided(node: ast.stmt, code: CourseCode) -> bool:
    """Whether it imports from a library or a given file, and so nothing that a student writes."""
    if not isinstance(node, source.Import) or source.is_future(node):
        return False
    if getattr(node, "level", 0):
        return False
    module = getattr(node, "module", None) or node.names[0].name
    file = f"{module}.py"
    return file in code.given or not (code.solutions and (code.solutions / file).is_file())


def _check_names(case: StepsKeys, used: set[str], defined: set[str], imported: set[str]) -> None:
    public = sorted(filter(source.is_public, defined))
    if private := (used & defined) - set(public):
        raise Invalid(
            f"The steps use {min(private)}, which is private to the solution, so right code need "
            "not have it. Leave that step out, or take the _ from the name."
        )
    unknown = set(case.names) - defined
    if not used & defined:
        unknown |= used - imported - vars(builtins).keys()
    if unknown:
        name = min(unknown)
        fix = choose_from(name, public)
        raise Invalid(f"The solution {case.file} does not define {name}. {fix}")
    if not used & defined:
        raise Invalid(f"The steps use no name of {case.file}. Let them use what students write.")


def _ready_made(names: set[str], path: Path, blocks: list[source.Block]) -> tuple[str, ...]:
    """The names with no marked line, if others of the names have some."""
    try:
        ranges = marked_ranges(path, "".join(text for _, text in blocks).split("\n"))
    except CourseError:  # It stops the hand-out, and no grading.
        return ()
    cut = {number for part in ranges for number in part}
    marked: set[str] = set()
    for node, _ in blocks:
        if cut.intersection(range(node.lineno, (node.end_lineno or 0) + 1)):
            marked |= source.bound(node)
    if not names & marked:
        return ()
    return tuple(sorted(names - marked))


def _returned_classes(tested: Iterable[ast.stmt], classes: Classes) -> set[str]:
    """The classes that no step names, but whose objects the tested code is seen to hand back."""
    mentioned: set[str] = set()
    for statement in tested:
        for node in ast.walk(statement):
            if isinstance(node, source.Definition) and source.is_public(node.name):
                mentioned.update(re.findall(r"(\w+)(?:\(|\.\w)", ast.get_docstring(node) or ""))
                mentioned.update(_returned_by(node))
    candidates = filter(source.is_public, mentioned & classes.keys())
    return {name for name in candidates if _view(name, classes) or _is_enum(classes[name])}


def _returned_by(node: source.Definition) -> set[str]:
    if isinstance(node, ast.ClassDef) or node.name == "__iter__":
        return set()
    names: set[str] = set()
    if node.returns:
        names.update(re.findall(r"\w+", ast.unparse(node.returns)))
    for inner in ast.walk(node):
        if isinstance(inner, ast.Return) and inner.value:
            names.update(re.findall(r"^\w+", ast.unparse(inner.value)))
    return names


def _lineage(name: str, classes: Classes) -> list[ast.ClassDef]:
    """The class, and those of its bases that the file defines."""
    found = [classes[name]]
    for node in found:
        bases = [classes[base] for base in map(ast.unparse, node.bases) if base in classes]
        found += [base for base in bases if base not in found]
    return found


def _view(name: str, classes: Classes) -> tuple[str, ...]:
    """A repr that the solution writes, or else the public fields that its stub has."""
    fields: list[str] = []
    for node in _lineage(name, classes):
        if any(BY_REPR in source.bound(member) for member in node.body):
            return (BY_REPR,)
        fields[:0] = [field for member in source.fields_of(node) for field in source.bound(member)]
    return tuple(dict.fromkeys(fields))


def _is_enum(node: ast.ClassDef) -> bool:
    return any(ast.unparse(base).endswith(("Enum", "Flag")) for base in node.bases)


def _attributes(name: str, classes: Classes, used: Collection[str]) -> tuple[str, ...]:
    found: set[str] = set()
    for node in _lineage(name, classes):
        for member in node.body:
            if not isinstance(member, source.Definition):
                found |= source.bound(member)
        for inner in ast.walk(node):
            match inner:
                case ast.Attribute(value=ast.Name("self"), ctx=ast.Store()):
                    found.add(inner.attr)
    if not _is_enum(classes[name]):
        found.intersection_update(used)
    return tuple(sorted(one for one in found if not one.startswith("_")))
