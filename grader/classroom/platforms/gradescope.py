"""What Gradescope's `run_autograder` runs: python -m ... ROOT SECONDS PERCENT VISIBILITY [ZONE]"""

import sys
from pathlib import Path

from grader.assignment import open_course
from grader.classroom.platforms.deadline import OutOfTime, grade_within, ungraded
from grader.classroom.platforms.lateness import days_late
from grader.classroom.platforms.privileges import all_but, drop_privileges
from grader.classroom.platforms.submitted import submitted
from grader.classroom.policy.zones import place
from grader.course.errors import CourseError
from grader.course.requirements import check_installed
from grader.files import replace_file
from grader.record import Result
from grader.reports import gradescope
from grader.reports.text import one_line
from grader.signals import exit_on_signals


class NoScore(Exception):
    """Why the score would be in doubt, and what settles it.

    Any valid results.json has a score. Without one, Gradescope says that the autograder failed,
    and shows our output to the staff alone.
    """


def run(root: Path, seconds: float, percent: float, visibility: str, time_zone: str = "") -> None:
    """Grade the submission, and write its results if its score is sure."""
    source = root / "source"
    results = root / "results" / "results.json"
    zone = None
    if time_zone:
        zone = place(time_zone)
    days = days_late(root / "submission_metadata.json", zone)
    if days is None and percent > 0:
        raise NoScore(
            "The late penalty depends on submission_metadata.json, which cannot be read. Run the "
            "autograder again, or package the course without --late-penalty."
        )
    terms = gradescope.Terms(visibility, days, percent)
    course = open_course(source)
    check_installed(course)
    with submitted(root / "submission", course) as (folder, notes, in_doubt):
        if in_doubt:
            cause = one_line(" ".join(notes))
            raise NoScore(
                f"It is not clear which files are the student's work. {cause} Ask for an upload "
                "of one version, under the file names of the assignment."
            )
        if folder:
            code = [root, source, source / "grader", *(source / "grader").rglob("*")]
            workers = [Path(file) for file in course.topics.workers.values()]
            passable, private = all_but(workers, course.path.parent)
            drop_privileges([*code, *passable], [results.parent, source / "layouts", *private])
            result = grade_within(folder, course, seconds)
        else:
            result = ungraded(course, notes[0])
    _check_is_sure(result)
    replace_file(results, gradescope.to_results(result, terms, notes))


def _check_is_sure(result: Result) -> None:
    for case in result.cases:
        if case.status == "grader_error":
            raise NoScore(f"The grader failed on {case.id}. Run the autograder again.")
        if case.doubt:
            raise NoScore(one_line(f"{case.doubt.cause} {case.doubt.fix}"))


def check_package() -> None:
    """Raise if the package in the working folder could not grade. `setup.sh` calls this."""
    course = open_course(".")
    check_installed(course)
    ungraded(course, "")


def main() -> None:
    root, seconds, percent, visibility, *time_zone = sys.argv[1:]
    try:
        with exit_on_signals():
            run(Path(root), float(seconds), float(percent), visibility, *time_zone)
    except NoScore as doubt:
        sys.exit(f"There is no score. {doubt}")
    except OutOfTime:
        sys.exit(
            f"There is no score, as grading took more than {seconds} seconds. Raise the timeout "
            "on Gradescope, package the course with as many --minutes, and run it again."
        )
    except CourseError as error:
        sys.exit(f"There is no score, through a fault of the course. {error}")


if __name__ == "__main__":
    main()
