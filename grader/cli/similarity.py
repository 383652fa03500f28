"""grader similarity"""

from importlib.util import find_spec
from pathlib import Path

import click

from grader.assignment import open_course
from grader.classroom.intake.download import open_download
from grader.classroom.policy.rules import Policy
from grader.classroom.roster.enrolment import Records, in_groups
from grader.classroom.roster.people import load_roster
from grader.classroom.store import Store
from grader.cli import options
from grader.cli.batch import FILE, FOLDER, SYSTEM
from grader.cli.output import say
from grader.course.errors import CourseError
from grader.reports.text import count, one_line

GIVEN = click.Path(exists=True, path_type=Path)
SMALL_CLASS = 5
PRINTED = 10


@click.command("similarity")
@click.argument("download", metavar="INPUT", type=GIVEN)
@click.option("--out", required=True, type=FOLDER, help="For similarity.csv and similarity.html.")
@options.course
@click.option(
    "--starter",
    "starters",
    type=GIVEN,
    multiple=True,
    metavar="DIR",
    help="Code that students were given, besides the course's stubs. May be repeated.",
)
@click.option(
    "--past",
    "terms",
    type=GIVEN,
    multiple=True,
    metavar="DIR",
    help="A past term's submissions. May be repeated.",
)
@click.option("--from", "system", type=SYSTEM, help="Where INPUT is from, if it is misjudged.")
@click.option("--roster", type=FILE, help="The class list, for its names and groups.")
@click.option("--policy", type=FILE, help="The policy, for its groups.")
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    default=100,
    show_default=True,
    metavar="N",
    help="How many pairs the page shows.",
)
def command(
    download: Path,
    out: Path,
    course_name: str,
    starters: tuple[Path, ...],
    terms: tuple[Path, ...],
    system: str | None,
    roster: Path | None,
    policy: Path | None,
    top: int,
) -> None:
    """Rank pairs of submissions by the code that they share. INPUT is as for `batch`.

    They are also compared with the course's reference and with past terms. A match is a reason to
    look, and no proof. No code is run, and no grade is changed.
    """
    _require_extra()
    from grader.classroom.similarity import report
    from grader.classroom.similarity.programs import Reader
    from grader.classroom.similarity.ranking import rank

    course = open_course(course_name)
    warnings: list[str] = []
    reader = Reader(course, starters, warnings)
    if download.resolve() in {path.resolve() for path in terms}:
        raise click.UsageError("INPUT is also given as --past. Give --past only for other terms.")
    with open_download(download, system, out, reader.wanted) as found:
        warnings += found.warnings
        rules = Policy(policy)
        listed = load_roster(roster, found.handins, rules)
        enrolled = in_groups(found, listed, rules, Records(checks_partners=False))
        students = reader.students(found, enrolled)
    past = [program for path in dict.fromkeys(terms) for program in reader.past(path, out)]
    programs = students + past + reader.references({student.id for student in students})
    if len(students) + len(past) < SMALL_CLASS and not starters:
        warnings.append(
            "So few submissions cannot show which code is common. If students were given any code "
            "besides the course's stubs, name it with --starter."
        )
    ranking = rank(programs)
    page = report.similarity_page(course.settings.title, programs, ranking, top, warnings)
    store = Store(out)
    store.write("similarity.csv", report.similarity_table(ranking.pairs))
    store.write("similarity.html", page)
    say(f"Compared {count(len(students), 'submission')}.\n")
    for n, pair in enumerate(ranking.pairs[:PRINTED], 1):
        say(one_line(f"{n:>4}  {pair.score:>5}  {pair.a.id} and {pair.b.id}"))
    if warnings:
        say("\nTo look at\n" + "\n".join(f"  {one_line(line)}" for line in warnings))
    say(f"\n{report.CAUTION}")
    say(one_line(f"The pairs are side by side in {out / 'similarity.html'}"))


def _require_extra() -> None:
    if not find_spec("compare50"):
        raise CourseError(
            "`grader similarity` needs compare50, which is under the GPL, version 3. In the "
            'grader\'s folder, install the extra: pip install -e ".[similarity]"'
        )
