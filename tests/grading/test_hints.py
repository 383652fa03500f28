"""Mistakes are grouped on the class page, and a hint for one reaches all who make it."""

import html
import re
import shutil

import pytest
from batch_support import Class
from publish_support import contents, succeeds, verify
from support import invoke, write

from grader.authoring import Check, Verdict
from grader.grading.hints import wrong_answer
from grader.record import CaseResult, QuestionResult, Result
from grader.reports.mistakes import mistakes
from grader.values.generating import Generator, Origin

WORK = """
def largest(xs):
    return max(xs, default=0)

def least(xs):
    return min(xs, default=0)

class Counter:
    def __init__(self):
        self.n = 0
    def add(self, k):
        self.n += k
        return self.n
"""
SIGN = "n = int(input('Number: '))\nprint('up' if n > 0 else 'flat' if n == 0 else 'down')\n"
INPUTS = """
def lists(random):
    xs = [random.randint(-9, 9) for _ in range(random.randint(0, 4))]
    return (random.choice([tuple, list])(xs),)

def adds(random):
    adds = [f"c.add({random.randint(0, 9)})" for _ in range(random.randint(1, 4))]
    return ["c = Counter()", *adds]

def numbers(random):
    return {"input": [str(random.randint(-9, 9))]}
"""
LISTS = "generate: {count: 25, from: inputs.lists}\n"
COURSE = {
    "course.yaml": "questions: [{id: f, points: 1}, {id: s, points: 1}, {id: p, points: 1}]\n",
    "inputs.py": INPUTS,
    "reference/work.py": WORK,
    "reference/sign.py": SIGN,
    "f/largest.yaml": f"kind: function\nfunction: work.largest\n{LISTS}",
    "f/least.yaml": "kind: function\nfunction: work.least\ncalls: ['[1]', '[2, 1]']\n",
    "f/secret.yaml": "kind: function\nfunction: work.least\ncalls: ['[4242]']\nhidden: true\n",
    "s/adds.yaml": "kind: steps\nfile: work.py\ngenerate: {count: 8, from: inputs.adds}\n",
    "p/sign.yaml": "kind: program\nfile: sign.py\ngenerate: {count: 8, from: inputs.numbers}\n",
}


def work(largest, add="self.n = k", least="min([*xs, 99])"):
    code = WORK.replace("max(xs, default=0)", largest).replace("self.n += k", add)
    return code.replace("min(xs, default=0)", least)


CLASS = {
    "a/work.py": work("xs[0] if xs else 0"),
    "a/sign.py": "print('up' if int(input('n? ')) > 0 else 'flat')\n",
    "b/work.py": work("min(xs, default=0) if len(xs) > 1 and xs[0] < xs[-1] else max(xs or [0])"),
    "b/sign.py": "n = int(input('Give me one: '))\nprint('flat' if n <= 0 else 'up')\n",
    "c/work.py": work("xs[0] if xs else 0"),
    "c/sign.py": SIGN,
    "other/work.py": work("max(xs)", add="self.n += k + 1", least="min(xs, default=0)"),
    "other/sign.py": "input()\nprint('up')\n",
    "typo/work.py": work("mx(xs, default=0)", add="self.n += k", least="min(xs, default=0)"),
    "typo/sign.py": SIGN,
    "late_typo/work.py": work("top if xs else 0", add="self.n += k", least="min(xs, default=0)"),
    "late_typo/sign.py": SIGN,
}
HINTS = {
    "largest([0, 1]) returns 0": "Look at every item.",
    "least([4242]) returns 99": "Numbers can be large.",
    "gives 0 at step 3": "Keep the total.",
    "prints 'flat' as line 1": "There are three signs.",
}
FOR_TYPOS = {"largest raises NameError": "Check your spelling."}


def mistake_pages(room):
    pages = [path.read_text("utf-8") for path in room.out.glob("staff/*.mistake.html")]
    return {html.unescape(re.search("<title>(.*)</title>", page)[1]): page for page in pages}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """The class is graded, the lines of five pages are pasted, and it is graded again."""
    folder = tmp_path_factory.mktemp("hints")
    room = Class(folder, write(folder / "course", COURSE))
    room.hand_in(CLASS)
    room.run("--seed", 5)
    room.scores_before = room.column()
    room.pages = mistake_pages(room)
    for ending, text in (HINTS | FOR_TYPOS).items():
        (page,) = [page for title, page in room.pages.items() if title.endswith(ending)]
        file = re.search(r'id="case-file">(.*?)<', page)[1]
        lines = html.unescape(re.search(r'(?s)id="hint-lines"[^>]*>(.*?)</pre>', page)[1])
        if "hints:" in (room.course / file).read_text("utf-8"):
            lines = lines.replace("hints:", "")
        with (room.course / file).open("a", encoding="utf-8") as case:
            case.write(lines.replace("Write your hint here.", text))
    room.run()
    return room


def said(text):
    return [hint for hint in HINTS.values() if hint in " ".join(text.split())]


def test_a_group_is_one_function_one_smallest_input_and_one_wrong_answer(room):
    counts = {title: page.count(">Failure</a>") for title, page in room.pages.items()}
    assert counts["Staff only: f: largest([0, 1]) returns 0"] == 3
    assert counts["Staff only: f: largest([]) raises ValueError"] == 1
    assert counts["Staff only: f: least([4242]) returns 99"] == 3
    assert sorted(counts.values()) == [1, 1, 1, 2, 2, 3, 3, 3]
    class_page = (room.out / "summary.html").read_text("utf-8")
    assert "return xs[0] if xs else 0" in class_page
    assert "Expected: <code>4242</code>" in class_page


def test_equal_items_shrink_together_though_the_length_equals_them():
    def numbers(random):
        return [random.randint(0, 5) for _ in range(random.randint(0, 8))]

    origin = Origin(Generator("numbers", numbers, list), seed=0, draws=(2, 2, 2))
    assert [0, 0] in [made for made, _ in origin.simpler()]


def test_an_endless_loop_is_one_mistake_whichever_limit_it_meets():
    def found(status, rule):
        case = CaseResult(id="q/a", kind="function", status=status, rule=rule, functions=["m.f"])
        question = QuestionResult(id="q", score=0, max_score=1, cases=[case])
        return [mistake.title for mistake in mistakes(Result.of("Course", 1, [question], {}))]

    titles = ["q: f runs out of time or memory"]
    assert found("timed_out", "time") == found("crashed", "memory") == titles


def test_a_wrong_answer_does_not_name_the_students_line():
    def answer(line):
        verdict = Verdict("failed", f"The result is odd. (m.py, line {line})", "wrong_result")
        return wrong_answer(Check(kind="any"), verdict).answer

    assert answer(3) == answer(11) == "gets the message: The result is odd"


def test_a_hint_reaches_those_with_the_mistake_and_changes_no_score(room):
    assert room.column() == room.scores_before
    assert said(room.feedback("a")) == said(room.feedback("b")) == [*HINTS.values()]
    assert said((room.out / "feedback/a.html").read_text("utf-8")) == [*HINTS.values()]
    assert said(room.feedback("other")) == []
    assert "4242" not in room.feedback("a")


def test_a_misspelt_name_is_one_group_on_any_input_and_each_gets_its_hint_once(room):
    page = room.pages["Staff only: f: largest raises NameError"]
    assert "<code>largest([])</code>" in page
    assert "<code>largest([0])</code>" in page
    assert page.count("Write your hint here.") == 1
    for student, times in (("typo", 1), ("late_typo", 1), ("a", 0)):
        assert " ".join(room.feedback(student).split()).count("Check your spelling.") == times
    assert "Add these lines" not in mistake_pages(room)["Staff only: f: largest raises NameError"]


def test_a_hand_out_gives_the_hints_of_visible_cases(room, tmp_path):
    succeeds("handout", "--course", room.course, tmp_path / "kit")
    cases = contents(tmp_path / "kit/test_cases").values()
    assert not any(b"4242" in data or b"can be large" in data for data in cases)
    # No recorded input shows this program's mistake.
    rare = work("0 if xs == [0, 1] else max(xs, default=0)")
    write(tmp_path / "kit/student", {"work.py": rare, "sign.py": CLASS["b/sign.py"]})
    done = invoke("grade", tmp_path / "kit/student", "--course", tmp_path / "kit/test_cases")
    assert said(done.out) == ["Look at every item.", "Keep the total.", "There are three signs."]


def test_verify_accepts_the_pasted_hints(room, tmp_path):
    done = verify(shutil.copytree(room.course, tmp_path / "course"))
    assert "ok     No hint is given to a right program" in done.out
    assert done.status == 0


def test_verify_refuses_a_hint_for_a_right_answer_or_an_input_with_none(tmp_path):
    def hint(input, answer, text="Think."):
        return f"  - {{input: {input}, answer: {answer!r}, text: {text}}}\n"

    faulty = {
        "f/largest.yaml": hint("{calls: ['[3]']}", "returns 3")
        + hint("{calls: ['7']}", "returns 7")
        + hint("{calls: ['[3]']}", "returns 0", "Write your hint here."),
        "s/adds.yaml": hint("{runs: ['Counter().add(2)']}", "gives 2 at step 1"),
        "p/sign.yaml": hint("{runs: [{input: ['1']}]}", "prints 'up' as line 1"),
    }
    files = {name: f"{COURSE[name]}hints:\n{hints}" for name, hints in faulty.items()}
    done = verify(write(tmp_path, COURSE | files))
    assert done.out.count("A right program also") == 3
    assert "f/largest, hint 2: The reference failed" in done.out
    assert "f/largest, hint 3: Its `text` is not written yet." in done.out
