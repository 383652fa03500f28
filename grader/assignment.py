"""Open a course and grade a folder: the way in for the commands, and for other programs.

>>> result = grade("student", open_course("default"), questions=["dfs"])  # doctest: +SKIP
"""

import os
from collections.abc import Sequence
from pathlib import Path

from grader import cache
from grader.course.expected import expected
from grader.course.given import given_by
from grader.course.load import Course
from grader.course.notebooks import notebooks_in
from grader.course.packaged import DATA, PACKAGE, ROOT, find_course
from grader.course.plugins import installed_plugins
from grader.course.requirements import check_installed, modules_of, requirements_of
from grader.grading.check import Check
from grader.grading.job import Job
from grader.grading.selection import select
from grader.grading.submissions import Progress, grade_parts
from grader.record import Result
from grader.runner.session import DEFAULT_ADAPTER


def open_course(name: str | Path = "default") -> Course[Check]:
    return Course(find_course(name))


def grade(
    folder: str | Path,
    course: Course[Check],
    *,
    questions: Sequence[str] = (),
    cases: Sequence[str] = (),
    seed: int | None = None,
    timeout: float | None = None,
    require_confinement: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
    debug: bool = False,
    in_process: bool = False,
    counts: bool = False,
) -> Result:
    """The full record, hidden cases included. `Result.for_student` leaves those out.

    A grade `counts` in any case if the course has its solutions, as no student's copy does.
    """
    if (require_confinement or counts) and (in_process or debug):
        raise ValueError("Code that runs in this process cannot be confined.")
    job = job_for(folder, course, seed)._replace(
        timeout=timeout, require_confinement=require_confinement, in_process=in_process, debug=debug
    )
    job = job._replace(counts=counts or job.counts)
    if in_process or debug:
        jobs = 1
    else:
        from grader.runner.launch import warm_up  # A browser has no processes.

        warm_up()
    return grade_parts(job, select(course, questions, cases), jobs, progress)


def job_for(folder: str | Path, course: Course[Check], seed: int | None = None) -> Job:
    check_installed(course)
    if seed is None:
        seed = course.settings.seed
    job = Job(
        Path(folder),
        course.settings,
        seed,
        private=(),
        counts=any(home.reference for home in course.homes()),
        topics=course.topics,
        cases=course.files,
        given=given_by(course),
        libraries=modules_of(*requirements_of(course)),
    )
    job = with_submission(job, Path(folder), course)
    return job._replace(private=_private_paths(course, job.folder))


def with_submission(job: Job, folder: Path, course: Course[Check]) -> Job:
    """The same job for another folder, which lies outside the course. It spares reading that again."""
    folder, adapter = _locate(folder.resolve(), course)
    solutions = [home.reference for home in course.homes() if home.reference]
    modules: tuple[str, ...] = ()
    if any(map(notebooks_in, [folder, *solutions])):  # This reads every case.
        modules = tuple(name.removesuffix(".py") for name in expected(course))
    return job._replace(folder=folder, adapter=adapter, modules=modules)


def _private_paths(course: Course[Check], submission: Path) -> tuple[Path, ...]:
    """These matter when they lie inside the submission's folder, or among Python's libraries."""
    private = {PACKAGE, ROOT / "reference", DATA / "test_cases", cache.folder() or PACKAGE}
    for home in course.homes():
        private |= {home.path, home.layouts}
        private |= {parent / "reference" for parent in home.path.parents[:2]}
        if home.reference:
            private.add(home.reference)
        if home.path.parent != submission:
            private.update(home.path.parent.glob("*.py"))
    for files in course.files.values():
        private.update(file.path.parent for file in files)
        private.update(file.path for file in files if file.path.parent == submission)
    for plugin in (*course.topics.plugins, *installed_plugins()):
        private.update(plugin.private())
    followed = {Path(os.path.realpath(path)) for path in private}
    return tuple(sorted(followed - {submission}))


def _locate(folder: Path, course: Course[Check]) -> tuple[Path, str]:
    """Find the folder that holds a submission's files, and the adapter that loads them."""
    for name, interface in course.topics.interfaces.items():
        accepted = name == course.settings.interface
        # A course on another subject has no use for this interface.
        foreign = course.topics.plugins and expected(course).keys().isdisjoint(interface.replaces)
        if foreign and not accepted:
            continue
        if found := interface.locate(folder, accepted):
            return found
    return folder, DEFAULT_ADAPTER
