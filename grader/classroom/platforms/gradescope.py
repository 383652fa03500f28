"""What Gradescope's `run_autograder` runs: python -m ... ROOT SECONDS PERCENT VISIBILITY [ZONE]"""

import sys
import traceback
from pathlib import Path

from grader.assignment import open_course
from grader.classroom.platforms.deadline import grade_within, ungraded
from grader.classroom.platforms.lateness import days_late
from grader.classroom.platforms.privileges import all_but, drop_privileges
from grader.classroom.platforms.submitted import submitted
from grader.classroom.policy.zones import place
from grader.course.errors import CourseError
from grader.course.requirements import MissingLibrary, check_installed
from grader.files import replace_file
from grader.record import Result
from grader.reports import gradescope
from grader.signals import exit_on_signals


def run(root: Path, seconds: float, percent: float, visibility: str, time_zone: str = "") -> None:
    """Grade the submission, and write its results after each question."""
    source = root / "source"
    results = root / "results" / "results.json"
    zone = None
    if time_zone:
        zone = place(time_zone)
    days = days_late(root / "submission_metadata.json", zone)
    terms = gradescope.Terms(visibility, days, percent)
    course = open_course(source)
    check_installed(course)
    with submitted(root / "submission", course) as (folder, notes, in_doubt):
        terms = terms._replace(undecided=in_doubt)

        def save(result: Result, waiting: list[str]) -> None:
            replace_file(results, gradescope.to_results(result, terms, waiting, notes))

        if folder:
            code = [root, source, source / "grader", *(source / "grader").rglob("*")]
            workers = [Path(file) for file in course.topics.workers.values()]
            passable, private = all_but(workers, course.path.parent)
            drop_privileges([*code, *passable], [results.parent, source / "layouts", *private])
            grade_within(folder, course, seconds, save)
        else:
            save(ungraded(course, notes[0]), [])


def check_package() -> None:
    """Raise if the package in the working folder could not grade. `setup.sh` calls this."""
    course = open_course(".")
    check_installed(course)
    ungraded(course, "")


def main() -> None:
    root, seconds, percent, visibility, *time_zone = sys.argv[1:]
    results = Path(root, "results", "results.json")
    try:
        with exit_on_signals():
            run(Path(root), float(seconds), float(percent), visibility, *time_zone)
    except MissingLibrary as error:
        # With no results, Gradescope says that the autograder failed, and not that the student did.
        results.unlink(missing_ok=True)
        sys.exit(str(error))
    except CourseError:
        traceback.print_exc()  # Only staff see this, and it may quote a hidden case.
        replace_file(results, gradescope.fault("course"))
    except Exception:
        traceback.print_exc()
        replace_file(results, gradescope.fault("grader"))


if __name__ == "__main__":
    main()
