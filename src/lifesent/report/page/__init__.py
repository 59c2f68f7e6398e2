"""A report's page. `layout` lists its sections, each of which is a file in templates/."""

from functools import cache
from typing import Any

from lifesent.export.html.parts import Included
from lifesent.export.html.rendering import environment


def from_template(name: str, **values: Any) -> Included:
    """The part of a page that templates/NAME.html gives."""
    return Included(_template(name), {**values, "template": _template})


@cache
def _template(name: str) -> object:
    from jinja2 import PackageLoader

    return PackageLoader(__name__).load(environment(), f"{name}.html", environment().make_globals(None))
