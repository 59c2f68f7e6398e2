"""How a template makes a table, which goes into the page and into tables/ as Markdown and LaTeX.

The block is a row. Each cell names its column, and a note is shown once under the table if any row gives it:

    {% call(row) table("name", "The caption.", rows) %}
      {{ cell("Run", row.run, numeric=false) }}
      {{ cell("Test", row.accuracy | number, group="Accuracy") }}
      {% call note() %}Means over domains.{% endcall %}
    {% endcall %}
"""

import math
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup, escape

from lifesent.export.html.parts import Cell, Column, Table
from lifesent.export.html.rendering import render_parts

_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$]")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    # After a row's closing \\, a bracket or a star would be read as its argument.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "†": r"\dag{}", "‡": r"\ddag{}"}
    | {"−": "$-$", "±": r"$\pm$", "×": r"$\times$", "↓": r"$\downarrow$", "–": "--"}
)


class Tables:
    def __init__(self, templates: Environment, folder: Path) -> None:
        self._templates = templates
        self._folder = folder

    def table(self, name: str, caption: str, items: Iterable[object], caller: Callable[[object], str]) -> Markup:
        self._columns: list[Column] = []
        self._rows: list[list[Cell]] = []
        self._notes: dict[str, None] = {}
        for item in items:
            self._rows.append([])
            caller(item)
        table = Table(name, escape(caption).striptags(), self._columns, self._rows, list(self._notes))
        for suffix in ("md", "tex"):
            text = self._templates.get_template(f"table.{suffix}").render(table=table)
            (self._folder / f"{name}.{suffix}").write_text(text, encoding="utf-8", newline="\n")
        return render_parts([table])

    def cell(self, title: str, value: Any, style: Any = "", group: str = "", numeric: bool = True, **look: Any) -> str:
        """`look` has any other fields of a `Cell`."""
        if len(self._rows) == 1:
            self._columns.append(Column(title, group or "", numeric))
        self._rows[-1].append(Cell("" if value is None else str(value), style or "", **look))
        return ""

    def note(self, caller: Callable[[], Markup]) -> str:
        self._notes[caller().striptags()] = None
        return ""


def number(value: float | None, form: str = ".2f") -> str:
    if value is None:
        return ""
    return "n/a" if math.isnan(value) else format(value, form).replace("-", "−")


FILTERS: dict[str, Callable[..., str]] = {
    "number": number,
    "counted": lambda amount, noun: f"{amount:,} {noun}{'' if amount == 1 else 's'}",
    "markdown": lambda text: _MARKDOWN_SPECIAL.sub(r"\\\g<0>", text),
    "latex": lambda text: text.translate(_LATEX),
}
