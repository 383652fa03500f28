"""What each program should earn, and how it becomes a submission."""

import ast
import inspect
from functools import cache
from pathlib import Path
from typing import NamedTuple

from support import submission

SLOTS = {
    "dfs": ("search", "depth_first_search"),
    "bfs": ("search", "breadth_first_search"),
    "ucs": ("search", "uniform_cost_search"),
    "greedy": ("search", "greedy_search"),
    "astar": ("search", "astar_search"),
    "corners": ("problems", "CornersProblem"),
    "corners_heuristic": ("heuristics", "corners_heuristic"),
    "food_heuristic": ("heuristics", "food_heuristic"),
    "closest_dot": ("problems", "path_to_closest_dot"),
}
CALLERS = {"bfs": {"closest_dot"}, "corners": {"corners_heuristic"}}
MOST_NODES, MOST_CELLS = 6, 20
HANG_SECONDS = 0.5

# The reference's heuristic reads its own encoding, so each corners problem translates for it.
TRANSLATION = """
def corners_heuristic(state, problem, tour=corners_heuristic):
    return tour(problem.view(state), problem)
"""


class Program(NamedTuple):
    question: str
    code: object
    correct: bool
    points: float | None = None
    """For a valid heuristic that is too weak for full marks: 1 for validity, plus its tier."""
    diagnoses: tuple[str, ...] = ()
    """Those that are true of it. The first must be given, unless `may_be_silent`."""
    may_be_silent: bool = False
    hangs: bool = False
    needs_size: bool = False
    """No small input can show the bug."""
    generated: bool = True
    """Whether generated inputs alone should show the bug."""

    @property
    def id(self):
        return f"{self.question}/{self.code.__name__}"

    @property
    def timeout(self):
        return HANG_SECONDS if self.hangs else None

    def submit(self, folder):
        """A copy of the reference, with this program in place of the model answer."""
        module, name = SLOTS[self.question]
        code = _source(inspect.getfile(self.code), self.code.__name__)
        appended = {module: f"{code}\n\n{name} = {self.code.__name__}\n"}
        if self.question == "corners":
            appended["heuristics"] = TRANSLATION
        return submission(folder, **appended)

    def complaints(self, result):
        """Each way in which the result for its own question is wrong."""
        [question] = [q for q in result.questions if q.id == self.question]
        found = [f"{c.id}: {c.message}" for c in question.cases if c.status == "grader_error"]
        if self.correct:
            due = question.max_score if self.points is None else self.points
            if question.score != due:
                found.append(f"earned {question.score}, not {due}")
            found += [f"{c.id}: {c.message}" for c in question.failures if c.rule != "weak"]
        else:
            found += self._missed(question) + self._misdiagnosed(question) + self._large(question)
        return found

    def _missed(self, question):
        if question.score >= question.max_score:
            return ["lost no points"]
        generated = [case for case in question.failures if "generated" in case.id]
        # After two timeouts the rest are skipped, which proves nothing.
        caught = any(case.status != "skipped" for case in generated)
        return ["no generated input shows it"] if self.generated and not caught else []

    def _misdiagnosed(self, question):
        given = {case.id: case.diagnosis.id for case in question.cases if case.diagnosis}
        found = [
            f"{c}: wrongly said {said}" for c, said in given.items() if said not in self.diagnoses
        ]
        if self.diagnoses and not self.may_be_silent and self.diagnoses[0] not in given.values():
            found.append(f"never said {self.diagnoses[0]}")
        return found

    def _large(self, question):
        return [
            f"{case.id}: the counterexample has size {example.size}"
            for case, example in generated_examples(question)
            if not self.needs_size
            and example.size > (MOST_NODES if "graph" in example.input else MOST_CELLS)
        ]


def generated_examples(question):
    """Those that are due to be shrunk: a case that ran out of time is not."""
    return [
        (case, case.counterexample)
        for case in question.failures
        if case.counterexample and case.counterexample.generated and case.status != "timed_out"
    ]


PROGRAMS = []


def correct(question, points=None):
    return _listed(question, correct=True, points=points)


def bug(question, *diagnoses, **traits):
    return _listed(question, correct=False, diagnoses=diagnoses, **traits)


def _listed(question, **traits):
    def add(code):
        PROGRAMS.append(Program(question, code, **traits))
        return code

    return add


@cache
def _source(path, name):
    """One program without its decorator, after its module's imports and helpers."""
    kept = []
    for node in ast.parse(Path(path).read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            if node.module != "catalog":
                kept.append(_source(Path(path).with_name(f"{node.module}.py"), None))
            continue
        if isinstance(node, ast.ImportFrom) and node.module.startswith("reference."):
            node.module, node.level = node.module.removeprefix("reference."), 1
        marks = getattr(node, "decorator_list", [])
        if marks and ast.unparse(marks[0]).startswith(("correct(", "bug(")):
            if node.name != name:
                continue
            node.decorator_list = []
        kept.append(ast.unparse(node))
    return "\n\n".join(kept)
