"""A Windows student's machine, made of Wine, and the hand-out installed on it."""

import os
import pty
import re
import select
import shutil
import signal
import subprocess
import sys
import time
from importlib.metadata import requires
from pathlib import Path

LINUX = [sys.executable, "-m", "grader"]
PATIENCE = 900


class Machine:
    """All its files are in `work`. A second run there keeps the installed libraries."""

    def __init__(self, python: Path, work: Path) -> None:
        self.python, self.work = python, work
        self.drive = work / "prefix/drive_c"
        self.home = self.drive / "users/u1234567/Project 1"  # It could be misread as an escape.
        self.temp = self.drive / "scratch"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(work),
            "LANG": "C.UTF-8",
            "TERM": "xterm",
            "WINEPREFIX": str(work / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d",  # No dialog may open.
        }

    def install(self) -> None:
        """As the hand-out's README says, but from wheels that Linux has downloaded."""
        if not self.drive.exists():
            self.work.mkdir(parents=True, exist_ok=True)
            self.run("winecfg", "-v", "win10", cwd=self.work).check_returncode()
            for name in ("TEMP", "TMP"):
                key = ["HKCU\\Environment", "/v", name, "/d", "C:\\scratch", "/f"]
                self.run("reg", "add", *key, cwd=self.work).check_returncode()
        self.temp.mkdir(exist_ok=True)
        shutil.rmtree(fresh := self.work / "handout", ignore_errors=True)
        subprocess.run([*LINUX, "handout", fresh], check=True, capture_output=True)
        shutil.copytree(fresh, self.home, dirs_exist_ok=True)
        if not (self.home / ".venv/Scripts/grader.exe").exists():
            wheels = ["--no-index", "--find-links", f"Z:{self._download()}"]
            for command in (
                [self.python, "-m", "venv", ".venv"],
                [".venv/Scripts/pip.exe", "install", *wheels, "-e", "."],
            ):
                done = self.run(*command)
                assert done.returncode == 0, done.stdout + done.stderr

    def _download(self) -> Path:
        wheels, pip = self.work / "wheels", [sys.executable, "-m", "pip", "-qq"]
        version = self.run(self.python, "-V").stdout.split()[1]
        needs = [need for need in requires("search-grader") if ";" not in need]
        needs += ["colorama", "hatchling", "editables", "pytest"]
        subprocess.run([*pip, "wheel", "-w", wheels, "timeout-decorator"], check=True)
        target = ["--platform", "win_amd64", "--python-version", version, "--only-binary=:all:"]
        subprocess.run([*pip, "download", "-d", wheels, "-f", wheels, *target, *needs], check=True)
        return wheels

    def run(self, *command: object, cwd: Path | None = None) -> subprocess.CompletedProcess:
        return subprocess.run(
            ["wine", *map(str, command)],
            cwd=cwd or self.home,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,  # Python does not start under Wine if an output is a file.
            encoding="cp1252",
            errors="replace",
            timeout=PATIENCE,
        )

    def grader(self, *arguments: object) -> subprocess.CompletedProcess:
        return self.run(".venv/Scripts/grader.exe", *arguments)


class Console:
    """`grader` in a console window, where keys can be pressed."""

    def __init__(self, machine: Machine, *arguments: str) -> None:
        self.shown = ""
        self._pid, self._terminal = pty.fork()
        if self._pid == 0:
            # When the command ends, Linux would hang up on processes that Windows has detached.
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            os.chdir(machine.home)
            subprocess.run(["stty", "rows", "40", "cols", "120"])
            command = ["wine", ".venv/Scripts/grader.exe", *arguments]
            os.execvpe("wine", command, machine.environment)

    def __enter__(self) -> "Console":
        return self

    def __exit__(self, *details: object) -> None:
        os.close(self._terminal)

    def shows(self, text: str, seconds: float = 120) -> bool:
        """Wait for it. Spaces do not count, as a console may move the cursor instead."""
        end = time.monotonic() + seconds
        while text.replace(" ", "") not in re.sub(r"\x1b\[[\d;?]*\w|\s", "", self.shown):
            if not select.select([self._terminal], [], [], max(end - time.monotonic(), 0))[0]:
                return False
            try:
                self.shown += os.read(self._terminal, 2**16).decode(errors="replace")
            except OSError:  # The program has ended.
                return False
        return True

    def press_ctrl_c(self) -> None:
        os.write(self._terminal, b"\x03")

    def exit_status(self) -> int:
        return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
