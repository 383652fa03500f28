"""Put the site's files together. All of the course that they hold comes from its hand-out."""

import gzip
import hashlib
import json
import posixpath
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec
import yaml
from jinja2 import Environment, StrictUndefined
from packaging.requirements import Requirement

from grader.course.load import Course
from grader.course.requirements import modules_of, required_by_kinds, requirements_of
from grader.course.solutions import solutions_folder
from grader.files import folder_files
from grader.grading.check import Check
from grader.publish.handout import Files
from grader.publish.handout.course import visible_parts
from grader.publish.handout.plugins import plugin_requirements
from grader.publish.handout.program import grader_files
from grader.publish.handout.project import handout_files
from grader.publish.site import content, fetch, libraries, pins
from grader.publish.site.rehearse import rehearse
from grader.publish.zips import zip_of
from grader.reports.case_file import to_yaml
from grader.reports.html.page import HERE as REPORTS

HERE = Path(__file__).parent
VERSION = pins.PYTHON.replace(".", "")
SITE_PACKAGES = f"lib/python{pins.PYTHON}/site-packages"
STANDARD_LIBRARY = f"lib/python{VERSION}.zip/"


class Site(NamedTuple):
    files: Files
    missing: list[str]
    """The course's requirements that have no wheel for the browser."""
    obstacles: dict[str, str]
    """Why each question that the site does not grade cannot run in a browser."""


def build(course: Course[Check], stubs: Path | None, progress: Callable[[str], None]) -> Site:
    """Make every file of the site, and write none."""
    fetch.program("node")  # It is needed last, and its lack is best told first.
    progress("Fetching Python for the browser, and the editor...")
    scripts = libraries.scripts()
    progress("Making the hand-out...")
    handout = handout_files(course, stubs) | grader_files("publish.site.in_browser")
    for name, data in folder_files(HERE / "frame").items():
        handout[f"grader/publish/site/frame/{name}"] = data
    progress("Fetching Python's libraries...")
    parts = visible_parts(course)
    kinds = sorted({item.case.kind for part in parts for item in part.items})
    wanted = [*requirements_of(course), *required_by_kinds(course, kinds)]
    wanted = [line for line in wanted if _applies_here(line)]
    packages = libraries.packages([*plugin_requirements(course), *wanted])
    installed = {f"{SITE_PACKAGES}/{name}": data for name, data in packages.files.items()}
    installed |= _requirement_files(wanted, packages.missing, handout)

    solutions = {p.question.id: _solution(course, p.question.id) for p in parts if p.items}
    archives = {"handout.zip": zip_of(handout.items())}
    stored = {"libraries.zip": zip_of(installed.items(), level=0)}
    findings, bytecode = rehearse(scripts, archives | stored, solutions, progress)

    archives["libraries.zip"] = zip_of((installed | _cache_files(bytecode)).items())
    archives["standard.zip"] = _standard_library(scripts.pyodide["python_stdlib.zip"], bytecode)
    # Few servers compress WebAssembly. Under the name .gz, some would mark it as theirs to unpack.
    archives["interpreter.bin"] = gzip.compress(scripts.pyodide["pyodide.asm.wasm"], 6, mtime=0)
    about = {
        "title": " ".join(course.settings.title.split()),
        "text": content.to_html(handout["docs/assignment.md"].decode()),
        "questions": [content.task(course, part, findings) for part in parts],
        "files": content.student_files(course, handout),
        "memoryMb": course.settings.limits.memory_mb,
    }
    obstacles = {id: found.obstacle for id, found in findings.items() if found.obstacle}
    return Site(_site_files(scripts, archives, about), packages.missing, obstacles)


def _site_files(scripts: libraries.Scripts, archives: Files, about: dict[str, object]) -> Files:
    """Names and addresses carry a digest, so that a browser's cache never mixes two builds."""
    app = folder_files(HERE / "app")
    app["page.css"] = (REPORTS / "assets" / "page.css").read_bytes()
    # Not every server knows that .mjs is JavaScript.
    app["vendor/pyodide.js"] = scripts.pyodide["pyodide.mjs"]
    app["vendor/pyodide.asm.js"] = scripts.pyodide["pyodide.asm.mjs"]
    lock = json.loads(scripts.pyodide["pyodide-lock.json"]) | {"packages": {}}
    app["vendor/lock.js"] = f"export default {json.dumps(lock)};\n".encode()
    paths = {name: f"vendor/{name.strip('@').replace('/', '-')}.js" for name in scripts.modules}
    app |= {paths[name]: code for name, code in scripts.modules.items()}
    folder = f"app-{_digest(b''.join(app.values()))}"
    downloads = {
        name.partition(".")[0]: {"url": f"{name}?{_digest(data)}", "bytes": len(data)}
        for name, data in archives.items()
    }
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(
        (HERE / "index.html").read_text(encoding="utf-8")
    )
    index = template.render(
        app=folder,
        imports={name: f"./{folder}/{path}" for name, path in paths.items()},
        course=msgspec.to_builtins(about | {"downloads": downloads}),
    )
    files = {f"{folder}/{name}": data for name, data in app.items()} | archives
    files[".nojekyll"] = b""  # GitHub Pages then serves the files as they are.
    files["licences.txt"] = scripts.licences.encode()
    files["index.html"] = index.encode()  # Last, so that it never names a file that is not there.
    return files


def _requirement_files(wanted: list[str], missing: list[str], handout: Files) -> Files:
    """Files to lay over the hand-out, so that its course asks for no library that is missing."""
    settings = yaml.safe_load(handout["test_cases/course.yaml"])
    settings["requirements"] = [line for line in wanted if line not in missing]
    return {
        "handout/test_cases/course.yaml": to_yaml(settings).encode(),
        "handout/missing-modules.txt": "\n".join(modules_of(*missing)).encode(),
    }


def _applies_here(line: str) -> bool:
    marker = Requirement(line).marker
    return not marker or marker.evaluate()


def _solution(course: Course[Check], question: str) -> dict[str, str]:
    folder = solutions_folder(course, question)
    if not folder:
        return {}
    return content.texts_of(folder_files(folder))


def _cache_files(bytecode: Files) -> Files:
    """The bytecode of all but the standard library, where Python looks for it."""
    files = {}
    for path, data in bytecode.items():
        if not path.startswith(STANDARD_LIBRARY):
            folder, name = posixpath.split(path.removesuffix(".py"))
            files[f"{folder}/__pycache__/{name}.cpython-{VERSION}.pyc"] = data
    return files


def _standard_library(archive: bytes, bytecode: Files) -> bytes:
    """Pyodide's own, with bytecode in place of the source of each module that grading imports."""
    files = libraries.unzipped(archive)
    for path, data in bytecode.items():
        if path.startswith(STANDARD_LIBRARY):
            name = path.removeprefix(STANDARD_LIBRARY)
            del files[name]
            files[f"{name}c"] = data
    return zip_of(files.items())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]
