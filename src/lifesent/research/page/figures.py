"""The plots. Each takes plain values, and gives a wide figure or a narrow one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from lifesent.export.escaping import printable
from lifesent.research.page.drawing import GAIN, INK, LOSS, QUIET, WIDE, add_legend, panel_grid, series_style, styled
from lifesent.research.page.page_parts import METRIC_TITLES, AttendedSentence


@dataclass(frozen=True)
class CurvePanel:
    title: str
    metric: str
    curves: Mapping[str, Sequence[tuple[float, float, float]]]
    """For each run, its points: the place on the horizontal axis, the score and its standard deviation."""
    published: Mapping[str, tuple[float, float]] = field(default_factory=dict)


@styled()
def paper_figure(panels: Mapping[str, Mapping[str, tuple[float | None, float]]], narrow: bool) -> Figure:
    """Our F1 and the paper's, by column of its table and by method."""
    figure, all_axes = panel_grid(len(panels), 1 if narrow else 2, height=3.5, narrow=narrow)
    for axes, (title, methods) in zip(all_axes, panels.items(), strict=True):
        if axes is not all_axes[0]:
            axes.sharex(all_axes[0])
        ours, paper = np.array(list(methods.values()), dtype=float).T
        places = np.arange(len(methods))
        axes.hlines(places, paper, np.where(np.isnan(ours), paper, ours), color="#c9cfd6", linewidth=2, zorder=1)
        marks = {
            "measured here": axes.scatter(ours, places, color=GAIN, zorder=3),
            "published": axes.scatter(paper, places, facecolor="white", edgecolor=INK, zorder=2),
        }
        axes.set(title=title, xlabel=METRIC_TITLES["f1_negative"], ylim=(len(methods) - 0.5, -0.5))
        axes.set_yticks(places, list(methods), color=INK)
    add_legend(figure, marks)
    return figure


@styled()
def curves_figure(
    grid: Sequence[Sequence[CurvePanel]], ticks: Mapping[float, str], xlabel: str, narrow: bool
) -> Figure:
    panels = [panel for row in grid for panel in row]
    runs = list(dict.fromkeys(run for panel in panels for run in panel.curves))
    figure, all_axes = panel_grid(len(panels), 1 if narrow else len(grid[0]), height=2.7, narrow=narrow)
    handles: dict[str, Any] = {}
    for axes, panel in zip(all_axes, panels, strict=True):
        for run, points in panel.curves.items():
            place, score, spread = np.array(points).T
            look = series_style(runs.index(run))
            (handles[run],) = axes.plot(place, score, markersize=4, **look)
            axes.fill_between(place, score - spread, score + spread, color=look["color"], alpha=0.15, linewidth=0)
        for run, point in panel.published.items():
            axes.plot(*point, markerfacecolor="none", markersize=8, **series_style(runs.index(run)))
        axes.set(title=printable(panel.title), xlabel=xlabel, ylabel=METRIC_TITLES[panel.metric])
        axes.set_xticks(list(ticks), list(ticks.values()))
    add_legend(figure, handles)
    return figure


@styled()
def reliability_figure(runs: Mapping[str, tuple[float, Sequence[tuple[float, float, int]]]], narrow: bool) -> Figure:
    """For each run, its calibration error and its bins: the mean probability, the share of positives and the size."""
    figure, all_axes = panel_grid(len(runs), 2 if narrow else 3, height=2 if narrow else 2.9, narrow=narrow, widest=3.2)
    for axes, (run, (error, bins)) in zip(all_axes, runs.items(), strict=True):
        predicted, observed, sizes = np.array(bins).T
        axes.plot([0, 1], [0, 1], color=QUIET, linestyle="--", linewidth=0.8)
        axes.plot(predicted, observed, color=GAIN, linewidth=0.8, alpha=0.5)
        axes.scatter(predicted, observed, s=6 + 240 * sizes / sizes.sum(), color=GAIN, linewidth=0, clip_on=False)
        axes.set_title(f"{printable(run)}\nerror {error:.3f}", fontsize="small" if narrow else "medium")
        axes.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    figure.supxlabel("Predicted probability of positive", fontsize="medium")
    figure.supylabel("Share that is positive", fontsize="medium")
    return figure


@styled()
def speed_figure(models: Sequence[Mapping[str, Any]], narrow: bool) -> Figure:
    """Scores against prediction speed. A model has `name`, `reviews_per_second`, `accuracy` and `f1_negative`."""
    figure, all_axes = panel_grid(2, 1 if narrow else 2, height=3, narrow=narrow)
    speeds = [model["reviews_per_second"] for model in models]
    for axes, metric in zip(all_axes, ("accuracy", "f1_negative"), strict=True):
        points = [axes.scatter(speeds[i], model[metric], s=50, **series_style(i)) for i, model in enumerate(models)]
        axes.set(xscale="log", xlabel="Reviews predicted a second", ylabel=METRIC_TITLES[metric])
        axes.set_xlim(min(speeds) / 3, max(speeds) * 3)
        axes.margins(y=0.12)
        axes.xaxis.set_major_locator(LogLocator(subs=(1,) if max(speeds) > 30 * min(speeds) else (1, 3)))
        axes.xaxis.set_major_formatter("{x:,.10g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
    add_legend(figure, {model["name"]: point for model, point in zip(models, points, strict=True)})
    return figure


@styled()
def attention_figure(sides: Mapping[str, Sequence[AttendedSentence]]) -> Figure:
    """A short review as a grid of words, with one sentence a row, under its positive and its negative attention."""
    figure = Figure(figsize=(WIDE, 3.2))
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
