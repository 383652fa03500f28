"""What Classroom 50's `autograder.py` runs: python -m ... CHECKOUT"""

import os
import sys
from datetime import datetime, timezone
from pathlib import Path

from grader.assignment import grade, open_course
from grader.classroom.platforms.actions import annotations
from grader.classroom.platforms.deadline import ungraded
from grader.classroom.platforms.submitted import submitted
from grader.course.errors import CourseError
from grader.course.packaged import ROOT
from grader.files import replace_file
from grader.grading.pool import cores
from grader.replay import add_replays
from grader.reports import classroom50, github, terminal

IN_DOUBT = (
    "There is no score yet, as it is not clear which files are your work. Keep one version, with "
    "the file names that you were given, and push again."
)


def run(checkout: Path) -> int:
    """Any status but 0 is recorded as a fault of the platform, and not as the student's score."""
    course = open_course(ROOT)
    with submitted(checkout, course) as (folder, notes, in_doubt):
        if in_doubt:
            print(github.inert("\n".join([*notes, IN_DOUBT])))
            return 4
        if folder:
            result = grade(folder, course, jobs=min(cores(), 4), counts=True).for_student()
            add_replays(result, folder, course)
        else:
            result = ungraded(course, notes[0])
    print(github.inert("\n".join([*notes, terminal.render(result)])))
    home = checkout
    if (checkout / "student").is_dir():
        home = checkout / "student"
    print(*annotations(result, home, "grader grade"), sep="\n")
    if result.grader_failed:
        return 3
    now = datetime.now(timezone.utc)
    replace_file(checkout / "result.json", classroom50.to_result(result, os.environ, now))
    replace_file(checkout / "release-body.md", classroom50.release_body(result).encode())
    return 0


if __name__ == "__main__":
    try:
        sys.exit(run(Path(sys.argv[1])))
    except CourseError as error:
        sys.exit(github.inert(f"This is a fault of the course, not of the submission. {error}"))
