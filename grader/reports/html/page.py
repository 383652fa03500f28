"""Fill a template, and inline the only style and script that the page's policy lets run."""

import base64
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.counterexample import Counterexample
from grader.record import number
from grader.reports.html.filters import points, prose
from grader.reports.text import count, harmless

HERE = Path(__file__).parent
STYLES = ("page.css", "figures.css", "player.css")
SCRIPTS = ("dom.js", "layout.js", "network.js", "figures.js", "tiles.js")
ASSETS = tuple(HERE / "assets" / name for name in (*STYLES, *SCRIPTS))


def page(
    template: str,
    *,
    scripted: bool,
    examples: Iterable[Counterexample] = (),
    assets: Iterable[Path] = (),
    **values: object,
) -> bytes:
    """`examples` are those that the page draws, and bring their topics' scripts and styles."""
    own = dict.fromkeys(path for example in examples for path in example.assets())
    paths = (*ASSETS, *own, *assets, HERE / "assets" / "player.js")
    style = _joined(paths, ".css")
    script = Markup()
    policy = f"default-src 'none'; base-uri 'none'; form-action 'none'; style-src {_hash(style)}"
    if scripted:
        script = _joined(paths, ".js")
        policy += f"; script-src {_hash(script)}"
    return fragment(template, style=style, script=script, policy=policy, **values).encode()


def fragment(template: str, **values: object) -> Markup:
    return Markup(_environment().get_template(template).render(values))


def _finalized(value: object) -> object:
    """Spell out the control characters of any plain text that a template shows."""
    if type(value) is str:
        return harmless(value)
    return value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_finalized,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.filters.update(number=number, counted=count, prose=prose, points=points)
    return environment


@cache
def _joined(paths: tuple[Path, ...], suffix: str) -> Markup:
    texts = (path.read_text(encoding="utf-8") for path in paths if path.suffix == suffix)
    return Markup("\n".join(texts))


@cache
def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
