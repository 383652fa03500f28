"""What Gradescope's `run_autograder` runs: python -m ... ROOT SECONDS PERCENT VISIBILITY"""

import shutil
import sys
import tempfile
import traceback
from pathlib import Path

from grader.assignment import open_course
from grader.classroom.handout.folder import replace_file
from grader.classroom.platforms.deadline import grade_within, ungraded
from grader.classroom.platforms.lateness import days_late
from grader.classroom.platforms.shield import shield
from grader.classroom.platforms.submitted import Ambiguous, submitted_folder
from grader.course.errors import CourseError
from grader.record import Result
from grader.reports import gradescope


def run(root: Path, seconds: float, percent: float, visibility: str) -> None:
    source, results = root / "source", root / "results" / "results.json"
    terms = gradescope.Terms(visibility, days_late(root / "submission_metadata.json"), percent)
    course = open_course(source)

    def save(result: Result, waiting: list[str]) -> None:
        replace_file(results, gradescope.to_results(result, terms, waiting))

    try:
        folder = submitted_folder(root / "submission")
    except Ambiguous as error:
        save(ungraded(course, str(error)), [])
        return
    code = [root, source, source / "grader", *(source / "grader").rglob("*")]
    shield(code, closed=[results.parent, source / "test_cases", source / "layouts"])
    with tempfile.TemporaryDirectory() as scratch:
        # A copy is readable to workers whoever owns the upload. Links stay links.
        copy = shutil.copytree(folder, Path(scratch, "student"), symlinks=True)
        grade_within(copy, course, seconds, save)


def main() -> None:
    root, seconds, percent, visibility = sys.argv[1:]
    try:
        run(Path(root), float(seconds), float(percent), visibility)
    except Exception as error:
        traceback.print_exc()  # Only staff see this, and it may quote a hidden case.
        culprit = "course" if isinstance(error, CourseError) else "grader"
        replace_file(Path(root, "results", "results.json"), gradescope.fault(culprit))


if __name__ == "__main__":
    main()
