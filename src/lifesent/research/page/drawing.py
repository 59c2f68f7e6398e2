"""The look of every figure, and how one becomes an image."""

import io
import re
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from matplotlib import font_manager, style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lifesent.export.escaping import printable

INK, QUIET, GAIN, LOSS, EDGE, RULE = "#1a2028", "#59636f", "#0072b2", "#c2481d", "#b8bfc8", "#eceef1"
_THEMED = {INK: "ink", QUIET: "quiet", GAIN: "good-fill", EDGE: "middling", RULE: "rule", "#ffffff": "panel"}
"""The variables of the page's stylesheet that stand for these colours there, so that a figure follows its theme."""
WIDE, NARROW = 9.6, 3.9
"""A figure's width in inches. The narrow form is for a phone, where its text keeps its size."""
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = (GAIN, "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", INK)
_MARKERS = "os^Dv<>PXh"
_CHINESE_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei", "WenQuanYi Zen Hei")
_STYLE: dict[str, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": EDGE,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "axes.labelcolor": INK,
    "figure.constrained_layout.use": True,
    "font.size": 9,
    "grid.color": RULE,
    "legend.frameon": False,
    "savefig.dpi": 160,
    # Text stays text, so that the reader's browser finds a font for any script.
    "svg.fonttype": "none",
    "text.color": INK,
    # Names may contain dollar signs.
    "text.parse_math": False,
    "xtick.color": QUIET,
    "ytick.color": QUIET,
}


def series_style(index: int) -> dict[str, Any]:
    return {"color": _COLOURS[index % len(_COLOURS)], "marker": _MARKERS[index % len(_MARKERS)]}


def line_style(index: int) -> dict[str, Any]:
    """Once the colours run out, lines are dashed."""
    return {**series_style(index), "linestyle": "-" if index < len(_COLOURS) else "--"}


def panel_grid(
    count: int, columns: int, height: float, narrow: bool, widest: float = WIDE, shared: bool = False
) -> tuple[Figure, list[Axes]]:
    """A figure of `count` panels, each `height` inches high and at most `widest` wide."""
    columns = min(columns, count)
    rows = -(-count // columns)
    figure = Figure(figsize=(min(NARROW if narrow else WIDE, widest * columns), height * rows + 0.3))
    panels = figure.subplots(rows, columns, squeeze=False, sharex=shared, sharey=shared).ravel().tolist()
    for unused in panels[count:]:
        unused.remove()
    return figure, panels[:count]


def add_legend(figure: Figure, series: Mapping[str, Artist]) -> None:
    """Under the panels. The figure grows to make room."""
    columns = max(1, int(figure.get_figwidth() / (0.6 + 0.075 * max(map(len, series)))))
    figure.set_figheight(figure.get_figheight() + 0.2 * -(-len(series) // columns))
    figure.legend(list(series.values()), list(map(printable, series)), loc="outside lower center", ncols=columns)


def as_svg(draw: Callable[[], Figure], name: str, folder: Path | None = None) -> str:
    """The figure as an element of a page. Given a folder, it is also saved there as NAME.png and NAME.svg."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    fonts = ["DejaVu Sans", *(font for font in _CHINESE_FONTS if font in installed), "sans-serif"]
    buffer = io.StringIO()
    # "default" sets aside the user's own Matplotlib settings.
    with style.context(["default", {**_STYLE, "font.family": fonts, "svg.hashsalt": name}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message="Glyph .* missing from")
        figure = draw()
        if folder:
            figure.savefig(folder / f"{name}.png", metadata={"Software": None})
            # The layout is settled now, and is most of the cost of drawing.
            figure.set_layout_engine("none")
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    svg = buffer.getvalue()
    if folder:
        (folder / f"{name}.svg").write_text(svg, encoding="utf-8", newline="\n")
    for colour, variable in _THEMED.items():
        svg = re.sub(f"(fill|stroke): {colour}", rf"\1: var(--{variable})", svg)
    # Every figure numbers its groups from one, and ids must be unique in a page.
    return re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
