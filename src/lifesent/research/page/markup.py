"""Tables as Markdown and LaTeX, in which names stay text."""

import re

from lifesent.export.escaping import printable
from lifesent.export.html.parts import Cell, Table

_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$]")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    # After a row's closing \\, a bracket or a star would be read as its argument.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "†": r"\dag{}", "‡": r"\ddag{}"}
    | {"−": "$-$", "±": r"$\pm$", "×": r"$\times$", "↓": r"$\downarrow$", "–": "--"}
)


def to_markdown(table: Table) -> str:
    titles = [f"{column.group}: {column.title}" if column.group else column.title for column in table.columns]
    lines = [
        [_markdown(title) for title in titles],
        ["---:" if column.numeric else ":---" for column in table.columns],
        *(
            [f"**{_markdown(cell.text)}**" if _bold(cell) else _markdown(cell.text) for cell in row]
            for row in table.rows
        ),
    ]
    grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return "\n\n".join([_markdown(table.caption), grid, *map(_markdown, table.notes)]) + "\n"


def to_latex(table: Table) -> str:
    """A `table` float, for a document that loads booktabs."""
    groups = [rf"\multicolumn{{{width}}}{{c}}{{{_latex(group)}}}" for group, width in table.groups]
    titles = [_latex(column.title) for column in table.columns]
    body = [
        [rf"\textbf{{{_latex(cell.text)}}}" if _bold(cell) else _latex(cell.text) for cell in row] for row in table.rows
    ]
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table}",
        r"\centering\small",
        rf"\caption{{{_latex(' '.join([table.caption, *table.notes]))}}}",
        rf"\begin{{tabular}}{{{''.join('r' if column.numeric else 'l' for column in table.columns)}}}",
        r"\toprule",
        *(" & ".join(row) + r" \\" for row in (groups, titles) if row),
        r"\midrule",
        *(" & ".join(row) + r" \\" for row in body),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _bold(cell: Cell) -> bool:
    return bool(cell.text) and cell.style in ("strong", "good", "bad")


def _markdown(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", printable(text))


def _latex(text: str) -> str:
    return printable(text).translate(_LATEX)
