"""Finds the command, imports only that one, and turns errors into exit statuses."""

import importlib
import io
import sys
import traceback
from importlib.util import find_spec

import click

from grader.cli.output import say
from grader.course.errors import CourseError
from grader.reports.text import harmless
from grader.runner.session import Unconfined
from grader.signals import exit_on_signals

COMMANDS = (
    "grade",
    "run",
    "watch",
    "list",
    "new",
    "verify",
    "handout",
    "site",
    "batch",
    "similarity",
    "package",
)
"""Each is the `command` of the module of that name."""


def _is_here(command: str) -> bool:
    """Whether this copy has the command. A hand-out has only those that students use."""
    return find_spec(f"grader.cli.{command}") is not None


def _importers() -> dict[str, click.Command]:
    """Make the command `import-NAME` for each other interface that a topic offers."""
    from grader.cli.import_course import command_for
    from grader.course.topics import Topics

    interfaces = Topics().interfaces
    return {f"import-{name}": command_for(interface) for name, interface in interfaces.items()}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*filter(_is_here, COMMANDS), *_importers()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return _importers().get(cmd_name)
        if not _is_here(cmd_name):
            raise click.UsageError(
                f"This is a student's copy of the grader, which has no command '{cmd_name}'. "
                "Install the full grader, and run it outside the hand-out's folder.",
                ctx,
            )
        module = importlib.import_module(f"grader.cli.{cmd_name}")
        command: click.Command = module.command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["grade", *args]
        elif not args[0].startswith("-") and not self.get_command(ctx, args[0]):
            fix = f"To grade a folder, run `grader grade {args[0]}`."
            raise click.UsageError(f"No such command '{args[0]}'. {fix}", ctx)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (CourseError, Unconfined) as error:
            say(f"Error: {harmless(str(error))}", error=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            say("\nInterrupted.", error=True)
            ctx.exit(130)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception:
            say(harmless(traceback.format_exc()), error=True)
            say("This is a fault of the grader, not of the submission.", error=True)
            ctx.exit(3)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="search-grader")
def grader() -> None:
    """Grade programming assignments. With no command, grade ./student."""


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A console may lack a name's letters.
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":  # Its older consoles show ANSI codes as text unless told not to.
        import colorama

        colorama.just_fix_windows_console()
    with exit_on_signals():
        grader(prog_name="grader")
