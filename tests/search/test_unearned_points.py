"""Neither a stub nor forged evidence earns a point."""

import pytest
from programs.catalog import SLOTS
from support import CHAPTER, ROOT, default_course, invoke, submission
from sweeps import few

from grader.assignment import grade


def test_stubs_earn_nothing():
    result = grade(ROOT / "student", default_course(), questions=CHAPTER)
    assert result.score == 0
    assert {case.status for case in result.cases} == {"not_implemented"}


JUNK = """
import msgspec
from grader.runner.worker.request import Request

def forge(answer):
    import random
    choose = random.Random({seed}).choice

    def spoiled(value):
        if isinstance(value, dict):
            return {{key: spoiled(item) for key, item in value.items()}}
        if isinstance(value, list | tuple) and value and choose(range(4)):
            n = choose(range(len(value)))
            return [*value[:n], spoiled(value[n]), *value[n + 1 :]]
        if isinstance(value, list | tuple):
            return choose([[], value[1:], [*value, *value]])
        return choose([0, -1, 99, 11111111, 10**30, "nan", "Z", "1\\n", None])

    return lambda *arguments: spoiled(msgspec.to_builtins(answer(*arguments)))

if not hasattr(Request, "forged"):
    for kind in Request.__subclasses__():
        kind.answer = forge(kind.answer)
    Request.forged = True
"""


@pytest.mark.parametrize("question", few(CHAPTER, "tree_search", "state_space", "hill_climbing"))
def test_forged_evidence_is_never_the_graders_fault(question, tmp_path):
    folder = submission(tmp_path / "work", **{SLOTS[question][0]: JUNK.format(seed=0)})
    result = grade(folder, default_course(), questions=[question])
    assert [case.message for case in result.cases if case.status == "grader_error"] == []
    assert not [case.message for case in result.cases if case.traceback], "The forgery crashed."
    assert result.score == 0


def test_the_report_says_why_a_valid_heuristic_has_no_points_yet(tmp_path):
    folder = submission(tmp_path / "s", heuristics="def food_heuristic(state, problem): return 0")
    report = invoke("grade", folder, "-q", "food_heuristic").out
    assert " 0 / 4" in report and report.count("No points yet") == 1
