"""The plots of a model that learns domain after domain. Each has a wide form and a narrow one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lifesent.export.escaping import printable
from lifesent.research.page.drawing import GAIN, INK, LOSS, add_legend, line_style, panel_grid, styled
from lifesent.research.page.page_parts import METRIC_TITLES

_STEPS = "Domains learned so far"


class Course(NamedTuple):
    learned_at: int
    """The step, counted from 1."""
    scores: Sequence[float]
    """One domain's score after each step."""


@styled()
def so_far_figure(runs: Mapping[str, Sequence[float]], metric: str, narrow: bool) -> Figure:
    figure, (axes,) = panel_grid(1, columns=1, height=2.9, narrow=narrow, widest=7)
    lines = {}
    for index, (run, scores) in enumerate(runs.items()):
        (lines[run],) = axes.plot(range(1, len(scores) + 1), scores, markersize=4, **line_style(index))
    axes.set(xlabel=_STEPS, ylabel=METRIC_TITLES[metric])
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    add_legend(figure, lines)
    return figure


@styled()
def courses_figure(domains: Mapping[str, Mapping[str, Course]], metric: str, narrow: bool) -> Figure:
    """A panel for each domain, with a line for each run."""
    runs = list(dict.fromkeys(run for courses in domains.values() for run in courses))
    columns = 2 if narrow else 3 if len(domains) <= 9 else 5
    figure, panels = panel_grid(len(domains), columns, height=1.6, narrow=narrow, shared=True)
    lines = {}
    for axes, (domain, courses) in zip(panels, domains.items(), strict=True):
        for run, (learned_at, scores) in courses.items():
            steps, look = np.arange(1, len(scores) + 1), line_style(runs.index(run))
            axes.plot(steps[:learned_at], scores[:learned_at], ":", color=look["color"], linewidth=0.9, alpha=0.6)
            since = slice(learned_at - 1, None)
            (lines[run],) = axes.plot(steps[since], scores[since], linewidth=1.2, markersize=4, markevery=[0], **look)
        axes.set_title(printable(domain), fontsize="medium")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    figure.supylabel(METRIC_TITLES[metric], fontsize="medium")
    for axes in panels[-columns:]:
        axes.tick_params(labelbottom=True)
        axes.set_xlabel(_STEPS)
    add_legend(figure, lines)
    return figure


@styled()
def transfer_figure(gains: Mapping[str, np.ndarray], metric: str, narrow: bool) -> Figure:
    """For each run, the score after each step less the score alone, (steps, positions)."""
    figure, panels = panel_grid(len(gains), 1 if narrow else 3, height=3.2, narrow=narrow, widest=4.4)
    limit = max(1.0, *(np.nan_to_num(np.abs(matrix)).max() for matrix in gains.values()))
    colours = LinearSegmentedColormap.from_list("gain", [LOSS, "#f7f7f7", GAIN])
    for axes, (run, matrix) in zip(panels, gains.items(), strict=True):
        edges = (0.5, len(matrix) + 0.5)
        extent = (*edges, edges[1], edges[0])
        image = axes.imshow(matrix, cmap=colours, vmin=-limit, vmax=limit, extent=extent, interpolation="nearest")
        axes.plot(edges, edges, color=INK, linewidth=0.5)
        axes.set(title=printable(run), xlabel="Domain scored, by place in the order", ylabel=_STEPS)
        axes.grid(False)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    label = f"{METRIC_TITLES[metric]}, less the score alone"
    figure.colorbar(image, ax=panels[:1] if narrow else panels, shrink=0.8, label=label)
    return figure
