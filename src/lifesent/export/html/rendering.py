"""A page as one file that needs no script and no network, in which users' text stays text."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from lifesent.export.escaping import printable
from lifesent.export.html.parts import Section

if TYPE_CHECKING:
    from jinja2 import Template


def render_page(
    *,
    title: str,
    kicker: str,
    summary: Sequence[str],
    sections: Sequence[Section],
    caveat: str | None = None,
    drawings: Mapping[str, str] | None = None,
) -> bytes:
    """The page as HTML in UTF-8. `drawings` holds each plot's SVG by name, and is not escaped."""
    page = _template().render(
        title=title, kicker=kicker, summary=summary, sections=sections, caveat=caveat, drawings=drawings or {}
    )
    return page.encode(errors="backslashreplace")


@cache
def _template() -> "Template":
    # Imported here, so that a command that writes no page is spared the time.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("lifesent.export.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["kind"] = lambda part: type(part).__name__
    return environment.get_template("page.html")
