"""What each program should earn, and how it becomes a submission.

To add a program, put `@correct(question)` or `@bug(question)` on it, in its topic's folder. The
fields of `Program` are the keywords. A class, or a function with parameters, stands in for the
model answer. A function without parameters returns the program's text, usually through `edited`.
"""

import ast
import inspect
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from support import default_course, electives_course, submission

from grader.reports.failure import explain
from grader.reports.ordering import first_failure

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
    "tree_search": ("search", "tree_search"),
    "state_space": ("problems", "count_world_states"),
    "dominance": ("heuristics", "dominance_witness"),
    "agents": ("agents", "planning_agent"),
    "hill_climbing": ("local_search", "hill_climbing"),
    "annealing": ("local_search", "simulated_annealing"),
    "beam": ("local_search", "local_beam_search"),
    "genetic": ("local_search", "genetic_algorithm"),
}
"""For each question, its file, and the name that a program replaces unless it gives another."""
ELECTIVE_SLOTS = {
    "ids": ("electives", "iterative_deepening_search"),
    "ida_star": ("electives", "ida_star_search"),
    "weighted_astar": ("electives", "weighted_astar_search"),
    "enforced_hill_climbing": ("electives", "enforced_hill_climbing"),
    "bidirectional": ("electives", "bidirectional_search"),
    "capsules": ("electives", "CapsuleProblem"),
    "capsules_heuristic": ("electives", "capsule_heuristic"),
}
CALLERS = {"bfs": {"closest_dot"}, "corners": {"corners_heuristic"}}
MOST_NODES, MOST_CELLS, MOST_LINES = 6, 20, 70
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
    """Its exact score. A valid heuristic that is too weak earns 1 for validity, plus its tier.

    Where points go by function, it is the score of each function that fails a case. A bug that
    keeps any points for failing only edge cases must state them.
    """
    diagnoses: tuple[str, ...] = ()
    """Those that are true of it. The first must be given, unless `may_be_silent`."""
    may_be_silent: bool = False
    hangs: bool = False
    needs_size: bool = False
    """No small input can show the bug."""
    generated: bool | None = None
    """Whether generated inputs alone must show it: yes, unless it has `says` or `featured`."""
    says: str = ""
    """Words that the message of some failure must hold."""
    crashes: bool = False
    """With `says`: whether the bug ends in an exception, and not in a broken rule."""
    cases: Sequence[str] = ()
    """The only cases to grade it on."""
    featured: tuple[str, ...] = ()
    """The name of the failure that is shown first must start with one of these."""
    caller: str = ""
    """The start of the name of a case that fails too, because it calls the broken part."""
    replaces: str = ""

    @property
    def id(self):
        return f"{self.question}/{self.code.__name__}"

    @property
    def slot(self):
        return (SLOTS | ELECTIVE_SLOTS)[self.question]

    @property
    def course(self):
        return default_course() if self.question in SLOTS else electives_course()

    @property
    def timeout(self):
        return HANG_SECONDS if self.hangs else None

    @property
    def options(self):
        """The keywords with which to grade it."""
        if self.cases:
            cases = [f"{self.question}/{case}" for case in self.cases]
            return {"cases": cases, "timeout": self.timeout}
        return {"questions": [self.question], "timeout": self.timeout}

    def text(self):
        if inspect.isfunction(self.code) and not inspect.signature(self.code).parameters:
            return self.code()
        code = _source(inspect.getfile(self.code), self.code.__name__)
        return f"{code}\n\n{self.replaces or self.slot[1]} = {self.code.__name__}\n"

    def submit(self, folder):
        """A copy of the reference, with this program in place of the model answer."""
        appended = {self.slot[0]: self.text()}
        if self.question == "corners":
            appended["heuristics"] = TRANSLATION
        return submission(folder, **appended)

    def complaints(self, result):
        """Each way in which the result for its own question is wrong."""
        [question] = [q for q in result.questions if q.id == self.question]
        # With a NameError, a slip in the program itself would lose points for the wrong reason.
        found = [
            f"{case.id}: {case.message}"
            for case in question.cases
            if case.status == "grader_error" or "NameError" in case.message
        ]
        found += self._misscored(question)
        if self.correct:
            return found + self._wronged(question)
        judges = self._missed, self._unexplained, self._buried, self._misdiagnosed, self._large
        return found + [complaint for judge in judges for complaint in judge(question)]

    def _misscored(self, question):
        failing = [case.functions for case in question.failures]
        due = self.points
        if question.shares and not self.correct:
            return [
                f"{share.functions} earned {share.score}"
                for share in question.shares
                if share.score != ((due or 0) if share.functions in failing else share.max_score)
            ]
        if due is None and failing and all(case.edge_cases for case in question.failures):
            due = 0
        return [] if due in (None, question.score) else [f"earned {question.score}, not {due}"]

    def _wronged(self, question):
        if self.points is not None:
            return [f"{c.id}: {c.message}" for c in question.failures if c.rule != "weak"]
        found = [f"{c.id}: {c.message}" for c in question.cases if c.status != "passed"]
        if not question.score == question.max_score > 0:
            found.append(f"earned {question.score} of {question.max_score}")
        return found

    def _missed(self, question):
        if question.score >= question.max_score:
            return ["lost no points"]
        generated = [case for case in question.failures if "generated" in case.id]
        # After two timeouts the rest are skipped, which proves nothing.
        caught = any(case.status != "skipped" for case in generated)
        due = not (self.says or self.featured) if self.generated is None else self.generated
        return ["no generated input shows it"] if due and not caught else []

    def _unexplained(self, question):
        if not self.says:
            return []
        failures, due = question.failures, "crashed" if self.crashes else "failed"
        found = [f"{c.id}: {c.status}, not {due}" for c in failures if c.status != due]
        found += [f"{c.id}: too long" for c in failures if explain(c).count("\n") >= MOST_LINES]
        if not any(self.says in case.message for case in failures):
            found.append(f"never said {self.says!r}, but {[case.message for case in failures]}")
        return found

    def _buried(self, question):
        found = []
        if self.caller and not any(f"/{self.caller}" in case.id for case in question.failures):
            found.append(f"no case of {self.caller} failed")
        if self.featured and question.failures:
            first = first_failure(question).id
            if not first.partition("/")[2].startswith(self.featured):
                found.append(f"{first} was shown first")
        return found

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
    """The graphs and layouts that are due to be shrunk. One that ran out of time is not."""
    return [
        (case, example)
        for case in question.failures
        if (example := case.counterexample) and example.generated and case.status != "timed_out"
        if example.input.keys() & {"graph", "layout"}
        # A written input counts as generated when only its seed was drawn.
        if "generated" in case.id or "seed" not in example.input
    ]


PROGRAMS = []
ELECTIVES = []
"""Those for the course `electives`. The tests grade a few, and benchmarks/verdicts.py all."""


def correct(question, **traits):
    return _listed(question, correct=True, **traits)


def bug(question, *diagnoses, **traits):
    return _listed(question, correct=False, diagnoses=diagnoses, **traits)


def edited(module, edits=None):
    """A module's text. `edits` maps each old text, which must stand there once, to the new."""
    code = inspect.getsource(module)
    for old, new in (edits or {}).items():
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    return code


def _listed(question, **traits):
    def add(code):
        (PROGRAMS if question in SLOTS else ELECTIVES).append(Program(question, code, **traits))
        return code

    return add


@cache
def _source(path, name):
    """One program without its decorator, after its module's imports and helpers."""
    kept = []
    for node in ast.parse(Path(path).read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ImportFrom) and (node.level or node.module == __name__):
            if node.level and node.module:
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
