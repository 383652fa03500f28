"""The example course that has one question of each sort."""

from support import ROOT, invoke


def test_the_first_course_is_sound():
    done = invoke("verify", "--course", ROOT / "examples/first_course", "--seeds", 1)
    assert done.status == 0, done.out + done.err
    assert done.out.endswith("The course is sound.\n")
