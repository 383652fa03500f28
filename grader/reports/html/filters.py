"""Turn text that was written for a terminal into HTML. Whatever else it holds stays text."""

import re

from markupsafe import Markup, escape

from grader.reports.text import harmless

QUOTED = r"""(?<!\w)(?:'[^'\n]*'|"[^"\n]*")"""
"""A quoted text is a value of the student's or the course's, and is shown exactly."""
CODE = re.compile(rf"{QUOTED}|`([^`\n]+)`")
POINTED_AT = re.compile(rf"{QUOTED}|(?<!>)>>(?!>)([^\n]{{1,80}}?)<<")


def prose(text: str, room: int | None = None) -> Markup:
    """Show what stands between backticks as code. A text is cut after `room` characters."""
    if room is not None and len(text) > room:
        text = text[: room - 1]
        if text.count("`") % 2:
            text += "`"
        text += "…"
    return _replaced(CODE, text, Markup("<code>{}</code>"))


def marked(text: str) -> Markup:
    """Show the item that stands in >> << with the page's mark for what the code did."""
    return _replaced(POINTED_AT, text, Markup('<mark class="did">✗ {}</mark>'))


def marked_in_columns(text: str) -> Markup:
    """Do what `marked` does, but keep the width of each line."""
    return _replaced(POINTED_AT, text, Markup('<mark class="did"> ✗ {} </mark>'))


def _replaced(pattern: re.Pattern[str], text: str, element: Markup) -> Markup:
    text = harmless(str(text))
    pieces = []
    position = 0
    for match in pattern.finditer(text):
        if match[1] is not None:
            pieces += [escape(text[position : match.start()]), element.format(match[1])]
            position = match.end()
    pieces.append(escape(text[position:]))
    return Markup().join(pieces)


def points(score: float | str) -> str:
    """Round a score to two places, unless a part of the points would then look whole."""
    if isinstance(score, str):
        return score
    rounded = round(score, 2)
    if rounded == int(rounded) and rounded != score:
        return str(score)
    return f"{rounded:.12g}"
