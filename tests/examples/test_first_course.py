"""The example course that has one question of each sort."""

import pytest
from support import ROOT, invoke
from sweeps import swept


@pytest.mark.parametrize("chosen", [["-q", "top"], swept([])], ids=["one question", "all"])
def test_the_first_course_is_sound(chosen):
    done = invoke("verify", "--course", ROOT / "examples/first_course", "--seeds", 1, *chosen)
    assert done.status == 0, done.out + done.err
    assert done.out.endswith("The course is sound.\n")
