"""grader site"""

from contextlib import suppress
from http.server import HTTPServer
from pathlib import Path

import click

from grader import cache
from grader.assignment import open_course
from grader.cli import options
from grader.cli.handout import check_public, publish, stubs_option
from grader.cli.output import say, status_line
from grader.publish.handout.folder import read_manifest
from grader.publish.site.build import Site, build
from grader.publish.site.serve import HOST, server_for
from grader.reports.text import one_line

PORT = 8000


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@options.course
@stubs_option
@click.option("--serve", is_flag=True, help=f"Then serve it on {HOST}, until Ctrl+C.")
@click.option("--port", type=click.IntRange(0, 65535), help=f"For --serve: {PORT}, if it is free.")
def command(
    folder: Path, course_name: str, stubs: Path | None, serve: bool, port: int | None
) -> None:
    """Write a static site to DIR, on which students practise with nothing to install.

    It needs Node.js, and fetches Python for the browser through your own npm and pip.
    """
    if port is not None and not serve:
        raise click.UsageError("--port has an effect only with --serve. Add that.")
    course = open_course(course_name)
    check_public(folder, course, stubs)
    _refuse_other_folder(folder)
    cache.turn_on()
    try:
        site = build(course, stubs, status_line)
    finally:
        status_line("")
    publish(folder, site.files, course)
    _describe(folder, site)
    if not serve:
        say("Put it on any web server, or add --serve to try it here.")
        return
    with _server(folder, port) as server, suppress(KeyboardInterrupt):
        say(f"Open http://{HOST}:{server.server_port}/ in a browser. Ctrl+C stops the server.")
        server.serve_forever()


def _refuse_other_folder(folder: Path) -> None:
    """Hidden files may be there already, as in a new clone of the repository that publishes it."""
    written = read_manifest(folder)
    if "index.html" in written or not folder.is_dir():
        return
    if written or any(not path.name.startswith(".") for path in folder.iterdir()):
        raise click.UsageError(
            f"{folder} holds files, and is no site that this command wrote. Choose a new folder."
        )


def _describe(folder: Path, site: Site) -> None:
    for line in site.missing:
        say(f"The library {one_line(line)} has no wheel for the browser, and was left out.")
    for question, obstacle in site.obstacles.items():
        say(f"The question {question} cannot run in a browser. {one_line(obstacle)}")
    if site.obstacles:
        say("The page of such a question tells students how to grade it on their own computer.")
    say(f"The site is in {folder} ({sum(map(len, site.files.values())) / 1e6:.1f} MB).")


def _server(folder: Path, port: int | None) -> HTTPServer:
    if port is None:
        with suppress(OSError):
            return server_for(folder, PORT)
    try:
        return server_for(folder, port or 0)
    except OSError as error:
        message = f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
        raise click.UsageError(message) from None
