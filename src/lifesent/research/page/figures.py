"""The page's plots. Each gives a wide figure, or a narrow one for a phone."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from lifesent.export.escaping import printable
from lifesent.research.page.drawing import (
    EDGE,
    GAIN,
    INK,
    LOSS,
    QUIET,
    add_legend,
    line_style,
    panel_grid,
    series_style,
)
from lifesent.research.page.papers import Beside, TableLine
from lifesent.research.page.sections import Curves
from lifesent.research.results.sheets import TUNED, Row

METRIC_TITLES = {
    "accuracy": "Accuracy",
    "f1_negative": "F1 negative",
    "f1_positive": "F1 positive",
    "macro_f1": "Macro F1",
}
METRIC_TITLES |= {TUNED + metric: f"{title}, tuned" for metric, title in METRIC_TITLES.items()}
_STEPS = "Domains learned so far"


def beside_the_paper(lines: Sequence[tuple[TableLine, Beside | None, Beside]], narrow: bool) -> Figure:
    """Our F1 and the paper's, from the lines of Table 3."""
    figure, panels = panel_grid(2, 1 if narrow else 2, height=3.5, narrow=narrow)
    panels[1].sharex(panels[0])
    names, *halves = zip(*lines, strict=True)
    for axes, title, half in zip(panels, ("Alone", "With past domains"), halves, strict=True):
        shown = {line.title: one for line, one in zip(names, half, strict=True) if one and one.theirs}
        ours = np.array([one.ours[one.f1] if one.ours else np.nan for one in shown.values()])
        paper, places = [one.theirs[1] for one in shown.values()], np.arange(len(shown))
        axes.hlines(places, paper, np.where(np.isnan(ours), paper, ours), color=EDGE, linewidth=2, zorder=1)
        marks = {
            "measured here": axes.scatter(ours, places, color=GAIN, zorder=3),
            "published": axes.scatter(paper, places, facecolor="white", edgecolor=INK, zorder=2),
        }
        axes.set(title=title, xlabel=METRIC_TITLES["f1_negative"], ylim=(len(shown) - 0.5, -0.5))
        axes.set_yticks(places, list(shown), color=INK)
    add_legend(figure, marks)
    return figure


def curves(found: Curves, xlabel: str, narrow: bool) -> Figure:
    """A panel for each metric and domain, with a line for each run."""
    figure, panels = panel_grid(len(found.panels), 1 if narrow else max(2, len(found.panels) // 2), 2.7, narrow)
    # Label counts are spaced evenly, since "all" differs by domain.
    places = {budget: found.amounts[budget] if found.kind == "share" else i for i, budget in enumerate(found.amounts)}
    lines: dict[str, Any] = {}
    for axes, (domain, metric) in zip(panels, found.panels, strict=True):
        for index, run in enumerate(found.runs):
            rows = [found.rows[run, domain, budget] for budget in places if (run, domain, budget) in found.rows]
            place = [places[row["budget"]] for row in rows]
            score, spread = (np.array([row[key] or 0 for row in rows]) for key in (metric, f"{metric}_sd"))
            look = series_style(index)
            (lines[run],) = axes.plot(place, score, markersize=4, **look)
            axes.fill_between(place, score - spread, score + spread, color=look["color"], alpha=0.15, linewidth=0)
            if theirs := found.published.get((run, domain)):
                published = theirs[0 if metric == "accuracy" else 1]
                axes.plot(max(places.values()), published, markerfacecolor="none", markersize=8, **look)
        axes.set(title=printable(domain or "Mean over domains"), xlabel=xlabel, ylabel=METRIC_TITLES[metric])
        axes.set_xticks(list(places.values()), list(map(found.title_of, places)))
    add_legend(figure, lines)
    return figure


def reliability(runs: Sequence[tuple[Row, Sequence[Row]]], narrow: bool) -> Figure:
    """From each run's mean scores and its bins."""
    figure, panels = panel_grid(len(runs), 2 if narrow else 3, height=2 if narrow else 2.9, narrow=narrow, widest=3.2)
    for axes, (mean, bins) in zip(panels, runs, strict=True):
        points = [(one["p_positive"], one["positive_rate"], one["predictions"]) for one in bins]
        predicted, observed, sizes = np.array(points).T
        axes.plot([0, 1], [0, 1], color=QUIET, linestyle="--", linewidth=0.8)
        axes.plot(predicted, observed, color=GAIN, linewidth=0.8, alpha=0.5)
        axes.scatter(predicted, observed, s=6 + 240 * sizes / sizes.sum(), color=GAIN, linewidth=0, clip_on=False)
        axes.set_title(f"{printable(mean['run'])}\nerror {mean['ece']:.3f}", fontsize="small" if narrow else "medium")
        axes.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    figure.supxlabel("Predicted probability of positive", fontsize="medium")
    figure.supylabel("Share that is positive", fontsize="medium")
    return figure


def speed(models: Sequence[Mapping[str, Any]], narrow: bool) -> Figure:
    """Scores against prediction speed. A model has `name`, `reviews_per_second`, `accuracy` and `f1_negative`."""
    figure, panels = panel_grid(2, 1 if narrow else 2, height=3, narrow=narrow)
    speeds = [model["reviews_per_second"] for model in models]
    for axes, metric in zip(panels, ("accuracy", "f1_negative"), strict=True):
        points = [axes.scatter(speeds[i], model[metric], s=50, **series_style(i)) for i, model in enumerate(models)]
        axes.set(xscale="log", xlabel="Reviews predicted a second", ylabel=METRIC_TITLES[metric])
        axes.set_xlim(min(speeds) / 3, max(speeds) * 3)
        axes.margins(y=0.12)
        axes.xaxis.set_major_locator(LogLocator(subs=(1,) if max(speeds) > 30 * min(speeds) else (1, 3)))
        axes.xaxis.set_major_formatter("{x:,.10g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
    add_legend(figure, {model["name"]: point for model, point in zip(models, points, strict=True)})
    return figure


def attention(sides: Mapping[str, Sequence[Any]]) -> Figure:
    """A short review as a grid of words, with one sentence a row, under its positive and its negative attention."""
    figure, panels = panel_grid(len(sides), columns=1, height=1.45, narrow=False)
    for axes, (side, sentences) in zip(panels, sides.items(), strict=True):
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


def so_far(runs: Mapping[str, Sequence[float]], metric: str, narrow: bool) -> Figure:
    figure, (axes,) = panel_grid(1, columns=1, height=2.9, narrow=narrow, widest=7)
    lines = {}
    for index, (run, scores) in enumerate(runs.items()):
        (lines[run],) = axes.plot(range(1, len(scores) + 1), scores, markersize=4, **line_style(index))
    axes.set(xlabel=_STEPS, ylabel=METRIC_TITLES[metric])
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    add_legend(figure, lines)
    return figure


def courses(domains: Mapping[str, Mapping[str, tuple[int, Sequence[float]]]], metric: str, narrow: bool) -> Figure:
    """A panel for each domain. Each run has the step that learns it, counted from 1, and its score after each step."""
    runs = list(dict.fromkeys(run for courses in domains.values() for run in courses))
    columns = 2 if narrow else 3 if len(domains) <= 9 else 5
    figure, panels = panel_grid(len(domains), columns, height=1.6, narrow=narrow, shared=True)
    lines = {}
    for axes, (domain, courses) in zip(panels, domains.items(), strict=True):
        for run, (learned_at, scores) in courses.items():
            steps, look = np.arange(1, len(scores) + 1), line_style(runs.index(run))
            axes.plot(steps[:learned_at], scores[:learned_at], ":", color=look["color"], linewidth=1, alpha=0.8)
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


def transfer_matrix(gains: Mapping[str, np.ndarray], metric: str, narrow: bool) -> Figure:
    """For each run, the score after each step less the score alone, (steps, positions)."""
    figure, panels = panel_grid(len(gains), 1 if narrow else 3, height=3.2, narrow=narrow, widest=4.4)
    limit = max(1.0, *(np.nan_to_num(np.abs(matrix)).max() for matrix in gains.values()))
    # No gain is clear, so that it has the colour of the page in either theme.
    colours = LinearSegmentedColormap.from_list("gain", [(0, LOSS), (0.5, f"{LOSS}00"), (0.5, f"{GAIN}00"), (1, GAIN)])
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
