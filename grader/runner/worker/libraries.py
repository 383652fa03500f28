"""Import the course's libraries before any case begins, so that their time is not the student's.

Loading pandas can take longer than a case's whole limit.
"""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

MAX_BYTES = 1_000_000
OF_ARGUMENTS = ("numpy", "pandas")
"""A function may be given an array or a table, although its file imports neither library."""
IMPORT = re.compile(r"(?m)^[ \t]*(?:from +([\w.]+) +)?import[ (]+([\w., ]+)")


def import_libraries(folder: str, libraries: Collection[str]) -> None:
    """Import what the folder's files would import of these top-level modules. None of them runs."""
    if not libraries:
        return
    for name in (*OF_ARGUMENTS, *_imported_in(folder)):
        if name.partition(".")[0] in libraries and "__main__" not in name:
            with suppress(Exception, SystemExit):  # The submission's own import reports that.
                __import__(name)


def _imported_in(folder: str) -> Iterator[str]:
    """The dotted names that the import statements may stand for."""
    for file in sorted(os.listdir(folder)):
        path = os.path.join(folder, file)
        if not file.endswith(".py") or not os.path.isfile(path):
            continue
        text = ""
        with suppress(OSError), open(path, encoding="utf-8-sig", errors="replace") as source:
            text = source.read(MAX_BYTES)
        for package, listed in IMPORT.findall(text):
            for words in map(str.split, listed.split(",")):
                if words and package:
                    yield f"{package}.{words[0]}"  # If this is no module, its package still loads.
                elif words:
                    yield words[0]
