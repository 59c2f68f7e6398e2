"""The plots. Each takes plain values and returns a figure for `lifesent.research.page.drawing.save_figure`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from lifesent.export.escaping import printable
from lifesent.research.page.drawing import GAIN, INK, LOSS, QUIET, series_style, styled
from lifesent.research.page.page_parts import METRIC_TITLES, AttendedSentence

_WIDTH = 9.6


@dataclass(frozen=True)
class CurvePanel:
    title: str
    metric: str
    curves: Mapping[str, Sequence[tuple[float, float, float]]]
    """For each run, its points: the place on the horizontal axis, the score and its standard deviation."""
    published: Mapping[str, tuple[float, float]] = field(default_factory=dict)


@styled()
def paper_figure(panels: Mapping[str, Mapping[str, tuple[float | None, float]]]) -> Figure:
    """Our F1 and the paper's, by column of its table and by method."""
    figure = Figure(figsize=(_WIDTH, 4))
    for axes, (title, methods) in zip(
        figure.subplots(1, len(panels), sharex=True, sharey=True), panels.items(), strict=True
    ):
        ours, paper = np.array(list(methods.values()), dtype=float).T
        places = np.arange(len(methods))
        axes.hlines(places, paper, np.where(np.isnan(ours), paper, ours), color="#c9cfd6", linewidth=2, zorder=1)
        handles = [
            axes.scatter(ours, places, color=GAIN, zorder=3),
            axes.scatter(paper, places, facecolor="white", edgecolor=INK, zorder=2),
        ]
        axes.set(title=title, xlabel=METRIC_TITLES["f1_negative"], ylim=(len(methods) - 0.5, -0.5))
        axes.set_yticks(places, list(methods), color=INK)
    figure.legend(handles, ["measured here", "published"], loc="outside lower center", ncols=2)
    return figure


@styled()
def curves_figure(grid: Sequence[Sequence[CurvePanel]], ticks: Mapping[float, str], xlabel: str) -> Figure:
    runs = list(dict.fromkeys(run for row in grid for panel in row for run in panel.curves))
    figure = Figure(figsize=(_WIDTH, 2.7 * len(grid) + 0.6 + 0.2 * (len(runs) // 3)))
    handles: dict[str, Any] = {}
    all_axes = figure.subplots(len(grid), len(grid[0]), squeeze=False)
    for axes, panel in zip(all_axes.flat, (panel for row in grid for panel in row), strict=True):
        for run, points in panel.curves.items():
            place, score, spread = np.array(points).T
            look = series_style(runs.index(run))
            (handles[run],) = axes.plot(place, score, markersize=4, **look)
            axes.fill_between(place, score - spread, score + spread, color=look["color"], alpha=0.15, linewidth=0)
        for run, point in panel.published.items():
            axes.plot(*point, markerfacecolor="none", markersize=8, **series_style(runs.index(run)))
        axes.set(title=printable(panel.title), xlabel=xlabel, ylabel=METRIC_TITLES[panel.metric])
        axes.set_xticks(list(ticks), list(ticks.values()))
    figure.legend(list(handles.values()), list(map(printable, handles)), loc="outside lower center", ncols=3)
    return figure


@styled()
def transfer_figure(gains: Mapping[str, np.ndarray], metric: str) -> Figure:
    """For each run, the score after each step less the score alone, (steps, positions)."""
    rows, columns = _grid(len(gains))
    figure = Figure(figsize=(min(_WIDTH, 4.2 * columns + 1), (3.9 if columns < 3 else 3.1) * rows))
    limit = max(1.0, *(np.nan_to_num(np.abs(matrix)).max() for matrix in gains.values()))
    colours = LinearSegmentedColormap.from_list("gain", [LOSS, "#f7f7f7", GAIN])
    for index, (run, matrix) in enumerate(gains.items(), 1):
        axes = figure.add_subplot(rows, columns, index)
        edges = (0.5, len(matrix) + 0.5)
        extent = (*edges, edges[1], edges[0])
        image = axes.imshow(matrix, cmap=colours, vmin=-limit, vmax=limit, extent=extent, interpolation="nearest")
        axes.plot(edges, edges, color=INK, linewidth=0.5)
        axes.set(title=printable(run), xlabel="Domain scored, by place in the order", ylabel="Domains learned so far")
        axes.grid(False)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    figure.colorbar(image, ax=figure.axes, shrink=0.8, label=f"{METRIC_TITLES[metric]}, less the score alone")
    return figure


@styled()
def reliability_figure(runs: Mapping[str, tuple[float, Sequence[tuple[float, float, int]]]]) -> Figure:
    """For each run, its calibration error and its bins: the mean probability, the share of positives and the size."""
    rows, columns = _grid(len(runs))
    figure = Figure(figsize=(_WIDTH / 3 * columns, 2.9 * rows + 0.3))
    for index, (run, (error, bins)) in enumerate(runs.items(), 1):
        axes = figure.add_subplot(rows, columns, index)
        predicted, observed, sizes = np.array(bins).T
        axes.plot([0, 1], [0, 1], color=QUIET, linestyle="--", linewidth=0.8)
        axes.plot(predicted, observed, color=GAIN, linewidth=0.8, alpha=0.5)
        axes.scatter(predicted, observed, s=6 + 240 * sizes / sizes.sum(), color=GAIN, linewidth=0, clip_on=False)
        axes.set(title=f"{printable(run)}\nECE {error:.3f}", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    figure.supxlabel("Predicted probability of positive", fontsize="medium")
    figure.supylabel("Share that is positive", fontsize="medium")
    return figure


@styled()
def speed_figure(models: Sequence[Mapping[str, Any]]) -> Figure:
    """Scores against prediction speed. A model has `name`, `reviews_per_second`, `accuracy` and `f1_negative`."""
    figure = Figure(figsize=(_WIDTH, 3.6 + 0.2 * (len(models) // 3)))
    speeds = [model["reviews_per_second"] for model in models]
    for axes, metric in zip(figure.subplots(1, 2), ("accuracy", "f1_negative"), strict=True):
        points = [axes.scatter(speeds[i], model[metric], s=50, **series_style(i)) for i, model in enumerate(models)]
        axes.set(xscale="log", xlabel="Reviews predicted a second", ylabel=METRIC_TITLES[metric])
        axes.set_xlim(min(speeds) / 3, max(speeds) * 3)
        axes.margins(y=0.12)
        axes.xaxis.set_major_locator(LogLocator(subs=(1,) if max(speeds) > 30 * min(speeds) else (1, 3)))
        axes.xaxis.set_major_formatter("{x:,.10g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
    figure.legend(points, [printable(model["name"]) for model in models], loc="outside lower center", ncols=3)
    return figure


@styled()
def attention_figure(sides: Mapping[str, Sequence[AttendedSentence]]) -> Figure:
    """A short review as a grid of words, with one sentence a row, under its positive and its negative attention."""
    figure = Figure(figsize=(_WIDTH, 3.2))
    for axes, (side, sentences) in zip(figure.subplots(len(sides)), sides.items(), strict=True):
        for row, sentence in enumerate(sentences):
            for place, (word, _, shade) in enumerate(sentence.words):
                colour = (GAIN if side == "positive" else LOSS, 0.65 * shade)
                axes.barh(row, 0.96, left=place, height=0.86, color=colour)
                axes.text(place + 0.48, row, printable(word), ha="center", va="center")
        axes.set_yticks(range(len(sentences)), [f"{sentence.weight:.2f}" for sentence in sentences])
        axes.set(title=f"{side.capitalize()} attention", ylabel="Sentence", xticks=[], frame_on=False)
        axes.invert_yaxis()
        axes.grid(False)
    return figure


def _grid(panels: int) -> tuple[int, int]:
    """Rows and columns, three panels to a row."""
    return -(-panels // 3), min(panels, 3)
