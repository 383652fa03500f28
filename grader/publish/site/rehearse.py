"""Grade the solutions under the browser's Python before any student meets it.

That Python has 32 bits, no threads and few libraries. A question whose solution fails there would
fail right programs too, so the site does not grade it. Node runs the same interpreter as a browser.
"""

import subprocess
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from grader.course.errors import CourseError
from grader.files import folder_files, replace_file
from grader.publish.handout import Files
from grader.publish.site.fetch import UNCHANGED, program
from grader.publish.site.libraries import Scripts, unzipped

HERE = Path(__file__).parent
SECONDS = 1800
DIED = "Its solution ends the browser's Python, or never returns there."


class Finding(msgspec.Struct):
    """What the rehearsal found out about one question."""

    obstacle: str = ""
    """Why it cannot run in a browser. This may quote a solution, so only the instructor sees it."""
    watch: list[str] = []
    """The inputs on which a student can watch their code."""


class Rehearsal(NamedTuple):
    findings: dict[str, Finding]
    bytecode: Files
    """Each module that was imported, by the path of its source. It spares students the compiling."""


def rehearse(
    scripts: Scripts,
    archives: Files,
    solutions: Mapping[str, Mapping[str, str]],
    progress: Callable[[str], None],
) -> Rehearsal:
    """`solutions` has the text of each file for each question, or no file if none is at hand."""
    files = {f"pyodide/{name}": data for name, data in scripts.pyodide.items()}
    files |= {f"node_modules/ws/{name}": data for name, data in scripts.ws.items()}
    files |= folder_files(HERE / "rehearsal") | archives
    files["interpreter.js"] = (HERE / "app" / "interpreter.js").read_bytes()
    files["package.json"] = b'{"type": "module"}'
    findings: dict[str, Finding] = {}
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, data in files.items():
            replace_file(folder / name, data)
        while not (folder / "bytecode.zip").exists():
            waiting = [id for id in solutions if id not in findings]
            progress(f"Trying {len(waiting)} of the questions under the browser's Python...")
            findings |= _run(folder, {id: solutions[id] for id in waiting})
        return Rehearsal(findings, unzipped((folder / "bytecode.zip").read_bytes()))


def _run(folder: Path, solutions: Mapping[str, Mapping[str, str]]) -> dict[str, Finding]:
    """Run Node once. If the interpreter dies, the question that it was on is the last one found."""
    (folder / "solutions.json").write_bytes(msgspec.json.encode(list(solutions.items())))
    log = folder / "findings.jsonl"
    log.unlink(missing_ok=True)
    said = b""
    with suppress(subprocess.TimeoutExpired):
        said = subprocess.run(
            [program("node"), "rehearse.js"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=SECONDS,
        ).stderr
    is_finished = (folder / "bytecode.zip").exists()
    if not log.exists() or not (solutions or is_finished):
        lines = said.decode(errors="replace").strip().splitlines()[-8:]
        raise CourseError(
            "The course could not be opened under the browser's Python. That needs Node.js 20 or "
            f"later, and plug-ins that import only what a browser has. {UNCHANGED}"
            + "".join(f"\n  {line[:200]}" for line in lines)
        )
    found = msgspec.json.Decoder(Finding).decode_lines(log.read_bytes())
    if not is_finished:
        found.append(Finding(DIED))
    return dict(zip(solutions, found, strict=False))
