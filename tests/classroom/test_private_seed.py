"""Grades come from inputs that students have not seen, and the solution answers them once."""

import json
import shutil
from pathlib import Path

import pytest
from batch_support import Class
from support import invoke, write

from grader.assignment import job_for, open_course
from grader.classroom.running.course_data import pack
from grader.classroom.running.tasks import Settings, Task, grade_remotely, grader_digest
from grader.grading.selection import select
from grader.grading.shared_answers import work_out_answers

COURSE = {
    "course.yaml": "questions: [{id: half, points: 1}]",
    "half/many.yaml": "kind: function\nfunction: sums.half\ngenerate: {count: 8, from: inputs.one}",
    "inputs.py": "def one(random): return (random.randint(1, 10**6),)",
    "reference/sums.py": "def half(n): return n / 2",
    "student/sums.py": "def half(n): raise NotImplementedError",
}


@pytest.fixture
def room(tmp_path):
    return Class(tmp_path, write(tmp_path / "course", COURSE))


def seed_of(room):
    return json.loads((room.out / "settings.json").read_bytes())["seed"]


def test_a_table_of_the_hand_outs_answers_fails_and_the_seed_stays_private(room):
    course = open_course(room.course)
    job = job_for(course.reference, course)
    ((question, (item,)),) = select(course)
    with job.reference(question, item) as reference:
        seen = [one.as_data() for one in reference.inputs(item.case, job.seed, item.path.stem)]
    numbers = [int(keys["calls"][0]) for keys in seen]
    table = f"def half(n): return { {n: n / 2 for n in numbers} }.get(n)"
    room.hand_in({"table/sums.py": table, "right/sums.py": "def half(n): return n * 0.5"})

    room.run()
    assert room.column() == {"table": "0", "right": "1"}
    seed = seed_of(room)
    assert room.result("table")["seed"] == seed != job.seed
    for path in room.out.glob("feedback/*"):
        assert str(seed) not in path.read_text("utf-8")
        assert "--seed" not in path.read_text("utf-8")
    assert "kept 2 earlier" in room.run().out

    room.run("--seed", job.seed)
    assert room.column()["table"] == "1"


def test_each_folder_draws_its_own_seed_and_keeps_it(room):
    room.hand_in({"a.zip": b""})
    room.run()
    seeds = [seed_of(room)]
    room.file("out/settings.json", '{"input": "../in", "course": "../course"}')
    assert invoke("batch", room.out).status == 0
    assert seed_of(room) == seeds[0]
    room.run("--forget", "seed")
    seeds.append(seed_of(room))
    shutil.rmtree(room.out)
    room.file("out/settings.json", '{"seed": null}')
    room.run()
    assert len({*seeds, seed_of(room), None, 1}) == 5


def test_a_process_that_is_given_the_answers_never_runs_the_solution(room):
    course = open_course(room.course)
    (part,) = select(course)
    answers = {"half": work_out_answers(job_for(course.reference, course, 7), part)}
    files = pack(course) | {"reference/sums.py": b"def half(n): raise SystemExit"}
    task = Task("a", {"sums.py": b"def half(n): return n * 0.5"}, ("half",), answers)
    result = grade_remotely(files, Settings(7, None, True, grader_digest()), task)
    assert json.loads(result)["score"] == 1


def test_a_batch_works_the_answers_out_once_and_sends_them_with_each_task(room, monkeypatch):
    def and_then_break_the_solution(job, part):
        answers = work_out_answers(job, part)
        Path(room.course, "reference/sums.py").write_text("def half(n): raise SystemExit")
        return answers

    name = "grader.classroom.running.grading.work_out_answers"
    monkeypatch.setattr(name, and_then_break_the_solution)
    room.hand_in({f"{id}/sums.py": f"def half({id}): return {id} / 2" for id in "abc"})
    room.command = invoke
    room.run("-j", 2)
    assert room.column() == dict.fromkeys("abc", "1")


def test_a_course_with_only_recordings_cannot_grade_on_unseen_inputs(room):
    invoke("verify", "--course", room.course, "--record", "--seeds", 1)
    shutil.rmtree(room.course / "reference")
    room.hand_in({"a/sums.py": "def half(n): return n * 0.5"})
    assert "give --seed 1." in room.run(status=2).err
    assert not room.out.exists()
    room.run("--seed", 1)
    assert room.column() == {"a": "1"}
