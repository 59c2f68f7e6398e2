"""The look of every figure, and how one becomes an image."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager, style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lifesent.export.escaping import printable

INK, QUIET, GAIN, LOSS = "#1d2530", "#66707d", "#1f6fb2", "#c2481d"
WIDE, NARROW = 9.6, 3.9
"""A figure's width in inches. The narrow form is for a phone, where its text keeps its size."""
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
_MARKERS = "os^Dv<>PXh"
_CHINESE_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei", "WenQuanYi Zen Hei")
_STYLE: dict[str, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#b8bfc8",
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "axes.labelcolor": INK,
    "figure.constrained_layout.use": True,
    "font.size": 9,
    "grid.color": "#eceef1",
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


@contextmanager
def styled() -> Iterator[None]:
    """Figures are both built and saved under this, whatever the user's own Matplotlib settings are."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    fonts = ["DejaVu Sans", *(name for name in _CHINESE_FONTS if name in installed), "sans-serif"]
    with style.context(["default", {**_STYLE, "font.family": fonts}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message="Glyph .* missing from")
        yield


def series_style(index: int) -> dict[str, Any]:
    return {"color": _COLOURS[index % len(_COLOURS)], "marker": _MARKERS[index % len(_MARKERS)]}


def line_style(index: int) -> dict[str, Any]:
    """Once the colours run out, lines are dashed."""
    return {**series_style(index), "linestyle": "-" if index < len(_COLOURS) else "--"}


def panel_grid(
    count: int, columns: int, *, height: float, narrow: bool, widest: float = WIDE, shared: bool = False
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


@styled()
def save_figure(figure: Figure, stem: Path) -> str:
    """Write `stem` with .png and .svg added, and return the SVG as an element of an HTML page."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(f"{stem}.png", metadata={"Software": None})
    # The layout is settled now, and is most of the cost of drawing.
    figure.set_layout_engine("none")
    svg = _svg(figure, stem.name)
    Path(f"{stem}.svg").write_text(svg, encoding="utf-8", newline="\n")
    return _as_element(svg)


@styled()
def figure_element(figure: Figure, name: str) -> str:
    """The SVG as an element of an HTML page, with no file."""
    return _as_element(_svg(figure, name))


def _svg(figure: Figure, name: str) -> str:
    buffer = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": name}):
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return buffer.getvalue()


def _as_element(svg: str) -> str:
    # Every figure numbers its groups from one, and ids must be unique in a page.
    return re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
