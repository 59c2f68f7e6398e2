"""A report's page. `layout` lists its sections, each of which is a file in templates/."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from lifesent.export.html.parts import Column, Section, Table
from lifesent.export.html.rendering import environment, new_environment

_own_environment = cache(lambda: new_environment(__name__))


class Templates:
    """Each gets the `values`, every page's macros as `parts`, and those of macros.html as `own`."""

    def __init__(self, reviews_at: str | None = None, **values: Any) -> None:
        parts = environment().get_template("parts.html").make_module({"reviews_at": reviews_at})
        self._values = {**values, "parts": parts, "empty_table": _empty_table}
        self._values["own"] = _own_environment().get_template("macros.html").make_module(self._values)

    def render(self, name: str, **values: Any) -> str:
        """Markup, which is a part of a page as it stands."""
        return _own_environment().get_template(f"{name}.html").make_module(self._values | values).__html__()

    def section(self, name: str, title: str, template: str = "", **values: Any) -> Section:
        """Its template is the one of its name, unless another is given."""
        return Section(name, title, "", [self.render(template or name, section=name, **values)])


def _empty_table(caption: str, first: str, numbers: Iterable[str], texts: Iterable[str], notes: list[str]) -> Table:
    columns = [Column(first, numeric=False), *map(Column, numbers), *(Column(one, numeric=False) for one in texts)]
    return Table("", caption, columns, [], notes)
