"""A page as one file that needs no network, in which users' text stays text."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING

from lifesent.export.escaping import printable
from lifesent.export.html.parts import Page

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup

_STYLES = ("base.css", "figures.css", "reviews.css", "media.css")
_EMBEDDED = b'<script type="application/json" id="embedded">'


def render_file(page: Page, reviews: Sequence[bytes] = (), *, is_framed: bool = False, own_style: str = "") -> bytes:
    """A page, in UTF-8. With `reviews`, the pieces of JSON without a "<", a script opens each count onto them.

    Its policy lets nothing load, and nothing run but that script. `is_framed` is for the `srcdoc` of a frame.
    A page with its `own_style` may have style attributes too, as Matplotlib's figures do.
    """
    style, script = stylesheet() + own_style, _source("reviews.js")
    allowed_style = "'unsafe-inline'" if own_style else _hash_of(style)
    policy = ["default-src 'none'", f"style-src {allowed_style}", "img-src data:", "form-action 'none'"]
    policy.append("base-uri about:" if is_framed else "base-uri 'none'")
    if reviews:
        policy += [f"script-src {_hash_of(script)}", "require-trusted-types-for 'script'"]
    given = {"style": style, "script": script, "policy": "; ".join(policy), "is_framed": is_framed}
    html = _render("file.html", page=page, has_reviews=bool(reviews), reviews_at=None, **given)
    # They are put in as bytes, since one emoji would make each copy of the page four times as large as a string.
    before, opening, after = html.encode(errors="backslashreplace").partition(_EMBEDDED)
    return b"".join([before, opening, *reviews, after])


def render_body(page: Page, reviews_at: str | None = None) -> "Markup":
    """What goes within another page's body. A count links to `reviews_at` followed by its query."""
    return _render("body.html", page=page, reviews_at=reviews_at)


def render_parts(parts: Sequence[object], reviews_at: str | None = None) -> "Markup":
    """Some parts of a page, one after another."""
    return _render("some_parts.html", some=parts, reviews_at=reviews_at)


def stylesheet() -> str:
    """That of every page."""
    return "".join(map(_source, _STYLES))


def _source(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def _hash_of(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _render(template: str, **values: object) -> "Markup":
    from markupsafe import Markup

    return Markup(environment().get_template(template).render(values))


@cache
def environment() -> "Environment":
    """That of the templates which every page shares."""
    return new_environment(__package__)


def new_environment(package: str) -> "Environment":
    """For the files in a package's templates/."""
    # Imported here, so that a command that writes no page is spared the time.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    made = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    made.filters["kind"] = lambda part: type(part).__name__
    made.filters["percent"] = lambda share: f"{100 * min(max(share, 0), 1):.4g}%"
    return made
