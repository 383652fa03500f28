"""Do disguised copies take the top ranks, and how long does a large class take?

    python benchmarks/similarity.py SUBMISSIONS [--course NAME] [--size 500] [--seed 1]

SUBMISSIONS is any folder of independent submissions. No --starter is given.
"""

import argparse
import ast
import csv
import os
import subprocess
import tempfile
import time
import warnings
from contextlib import suppress
from pathlib import Path
from random import Random

from measure import GRADER

from grader.assignment import open_course
from grader.classroom.intake.download import open_download
from grader.classroom.intake.source_export import code_of
from grader.classroom.intake.wanted import Wanted

# The last three get past the removal of dead code, and so break up the runs of tokens.
DEAD_CODE = (
    "{0} = {1}",
    "if False:\n    print({1})",
    "{0} = [n * {1} for n in range(3)]\n{0}.sort()",
    "{0} = {1}\nif {0} < 0:\n    return None",
    "{0} = {1}\nwhile {0} > 100:\n    {0} = {0} // 2",
)


def functions(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def renamed(tree, rng):
    names = {}
    for function in functions(tree):
        nodes = list(ast.walk(function))
        own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        own |= {n.arg for n in nodes if isinstance(n, ast.arg)} - {"self"}
        for node in nodes:
            field = "id" if isinstance(node, ast.Name) else "arg"
            if (name := getattr(node, field, None)) in own:
                setattr(node, field, names.setdefault(name, f"v{rng.randrange(10**6)}"))


def reordered(tree, rng):
    for scope in [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]:
        places = [n for n, node in enumerate(scope.body) if isinstance(node, ast.FunctionDef)]
        moved = rng.sample([scope.body[n] for n in places], len(places))
        for n, node in zip(places, moved, strict=True):
            scope.body[n] = node


def padded(tree, rng):
    """Dead code before about one statement in four."""
    for node in [inner for function in functions(tree) for inner in ast.walk(function)]:
        if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If):
            for n in reversed(range(len(node.body))):
                if rng.random() < 0.25:
                    code = rng.choice(DEAD_CODE).format(f"d{rng.randrange(999)}", rng.randrange(99))
                    node.body[n:n] = ast.parse(code).body


def recommented(tree, rng):
    for function in functions(tree):
        start = 1 if ast.get_docstring(function) else 0
        function.body[:start] = ast.parse(f'"""Step {rng.randrange(99)}."""').body


DISGUISES = {
    "renamed": [renamed],
    "reordered": [reordered],
    "dead code": [padded],
    "comments": [recommented],
    "all four": [renamed, reordered, padded, recommented],
}


def disguised(files, steps, rng):
    """Unparsing also drops every comment. A file that does not parse is copied as it is."""
    files = dict(files)
    for name, code in files.items():
        with suppress(SyntaxError):
            tree = ast.parse(code)
            for step in steps:
                step(tree, rng)
            files[name] = ast.unparse(tree).encode()
    return files


def ranked(submissions, course):
    """The rows of similarity.csv, the wall time and the CPU time."""
    with tempfile.TemporaryDirectory() as folder:
        for id, files in submissions.items():
            for name, code in files.items():
                path = Path(folder, "in", id, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(code)
        start, before = time.perf_counter(), sum(os.times()[2:4])
        command = [*GRADER, "similarity", f"{folder}/in", "--out", folder, "--course", course]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        cost = time.perf_counter() - start, sum(os.times()[2:4]) - before
        with Path(folder, "similarity.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file)), *cost


def trial(title, honest, sources, steps, course, rng):
    """Add a copy of each of `sources`, and count the pairs with one source among the top ranks."""
    copies = {f"{id}~{n}": disguised(honest[id], steps, rng) for n, id in enumerate(sources)}
    rows, _, _ = ranked(honest | copies, course)
    related = [row["id_a"].split("~")[0] == row["id_b"].split("~")[0] for row in rows]
    expected = sum(sources.count(id) * (sources.count(id) + 1) // 2 for id in set(sources))
    scores = [(float(row["score"]), copy) for row, copy in zip(rows, related, strict=True)]
    lowest = min((score for score, copy in scores if copy), default=0)
    highest = max((score for score, copy in scores if not copy), default=0)
    print(
        f"| {title} | {sum(related[:expected])} of {expected} | {lowest} | {highest} |", flush=True
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("submissions", type=Path)
    parser.add_argument("--course", default="default")
    parser.add_argument("--size", type=int, default=500, help="0 leaves out the large class")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    warnings.simplefilter("ignore")  # Of escapes in the submissions' strings.
    rng, course, wanted = Random(given.seed), given.course, Wanted.of(open_course(given.course))
    with open_download(given.submissions, None, Path(os.devnull), wanted) as found:
        honest = {handin.id: code for handin, code in code_of(found.handins, wanted, {})}
    ids, everything = sorted(honest), DISGUISES["all four"]
    print("| Class | Copies on top | Lowest copy | Highest other pair |\n|---|---|---|---|")
    for name, steps in DISGUISES.items():
        sources = rng.sample(ids, min(12, len(ids)))
        trial(f"{len(ids)} and {len(sources)} copies: {name}", honest, sources, steps, course, rng)
    for size, copies in ((len(ids), 9), (3, 9), (4, 1), (2, 1)):
        chosen = rng.sample(ids, min(size, len(ids)))
        title = f"{len(chosen)} and {copies} of one of them: all four"
        trial(
            title, {id: honest[id] for id in chosen}, chosen[:1] * copies, everything, course, rng
        )
    if given.size:
        large = {
            f"s{n}": disguised(honest[ids[n % len(ids)]], everything, rng)
            for n in range(given.size)
        }
        _, seconds, cpu = ranked(large, course)
        print(f"\n{given.size} submissions: {seconds:.0f} s, of which {cpu:.0f} s of CPU time")


if __name__ == "__main__":
    main()
