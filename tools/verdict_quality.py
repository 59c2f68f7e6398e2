"""The `verdicts` and `shuffled` parts of ./run report-quality: how often a report's verdict is right."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lifesent import SentimentClassifier
from lifesent.analysis.sources import Source
from lifesent.report.trends.history import History, trace
from lifesent.report.trends.sample import Sample
from lifesent.report.trends.timeline import Trend
from tools.simulated_reviews import (
    BURST_DAYS,
    FLAWS,
    RIGHT_VERDICTS,
    Simulated,
    simulate,
    with_a_source,
    with_ten_years,
)

TUNING_SEED, REPORTED_SEED = 1, 2
"""Settings are chosen on the first. The second is run for the figures only."""
TRIALS, TRIALS_WITHOUT_CHANGE = 200, 1000
SHUFFLES = 200
SMALL_DAILY_REVIEWS = 100 / 30
KINDS = (*FLAWS, "small", "ten_years", "source")


def verdicts(
    seed: int = REPORTED_SEED, trials: int = TRIALS, null_trials: int = TRIALS_WITHOUT_CHANGE
) -> dict[str, Any]:
    """The percentage of simulated exports, by story and flaw, that get the right verdict."""
    figures: dict[str, Any] = {"trials": trials, "trials_without_change": null_trials}
    for story in RIGHT_VERDICTS:
        figures[story] = {}
        for flaw in KINDS:
            results = list(trials_of(story, flaw, seed, null_trials if story == "none" else trials))
            figures[story][flaw] = _percent([is_right(history, story, flaw) for _, history in results])
            if story == "none":
                alarms = [calls_a_change(history, has_a_past=flaw == "ten_years") for _, history in results]
                figures.setdefault("false_alarms", {})[flaw] = _percent(alarms)
            if story == "burst":
                found = [finds_the_burst(history.themes[0], turn) for turn, history in results]
                figures.setdefault("topic_burst_found", {})[flaw] = _percent(found)
    return figures


def shuffled_alarms(path: Path) -> dict[str, int]:
    """The reports that call any change once an export's dates are shuffled, by how its rows are then repeated."""
    real, alarms = _as_simulated(path), dict.fromkeys(("once", "doubled", "tripled", "last_third_doubled"), 0)
    for trial in range(SHUFFLES):
        days = np.random.default_rng([REPORTED_SEED, trial]).permutation(real.sample.days)
        export = real._replace(sample=replace(real.sample, days=days))
        for name, times in zip(alarms, (1, 2, 3, 1 + (days > np.quantile(days, 2 / 3))), strict=True):
            sample, themes, _ = export.rows(np.repeat(np.arange(len(days)), times))
            alarms[name] += calls_a_change(trace(sample, themes))
    return alarms


def trials_of(story: str, flaw: str, seed: int, trials: int) -> Iterator[tuple[int, History]]:
    """The day of each export's event, and its history. The flaw "small" is a clean export of 100 reviews a month."""
    for trial in range(trials):
        random = np.random.default_rng([seed, list(RIGHT_VERDICTS).index(story), trial, *flaw.encode()])
        if flaw == "small":
            export = simulate(story, random, SMALL_DAILY_REVIEWS)
        elif flaw == "ten_years":
            export = with_ten_years(simulate(story, random, spans=[730]), random)
        elif flaw == "source":
            export = with_a_source(simulate(story, random), random)
        else:
            export = FLAWS[flaw](simulate(story, random), random)
        # Topics do not bear on the verdict, and take most of the time.
        themes = export.themes if story in ("none", "burst") else {}
        yield export.turn, trace(export.sample, themes)


def is_right(history: History, story: str, flaw: str) -> bool:
    """Where a source enters and nothing else lasts, "mix" is as true as "steady"."""
    right = RIGHT_VERDICTS[story]
    return history.verdict == right or (flaw == "source" and {history.verdict, right} == {"steady", "mix"})


def calls_a_change(history: History, *, has_a_past: bool = False) -> bool:
    """A step or a burst, in the unhappy share or any topic, that is not put down to the mix.

    In an export that `has_a_past`, those before the last year are true.
    """
    since = history.periods[history.recent.start if has_a_past else 0]
    shifts = [
        one for trend in (history.trend, *history.themes.values()) for one in (trend.now, trend.burst, *trend.steps)
    ]
    return any(one and one.direction and one.after.first.start > since.start for one in shifts)


def finds_the_burst(trend: Trend, began: int) -> bool:
    """As a burst or a level of its own that overlaps the true one."""
    spans = [*trend.between, *([trend.burst.after] if trend.burst else [])]
    return any(one.first.start.toordinal() < began + BURST_DAYS and began <= one.last.end.toordinal() for one in spans)


def _as_simulated(path: Path) -> Simulated:
    """A real export's counted reviews, with the topics that its report finds."""
    rows = SentimentClassifier.load().report(path).rows
    rows = rows[rows["counted_as"].isin(("unhappy", "neutral", "happy"))]
    with Source(path).open("optional", titles=True) as file:
        by_row = {record.row: record for record in file}
    records = [by_row[row] for row in rows["row"]]
    sample = Sample(
        days=np.array([record.date.toordinal() if record.date else 0 for record in records]),
        unhappy=(rows["counted_as"] == "unhappy").to_numpy(),
        texts=np.unique(np.array([record.text for record in records], dtype=object), return_inverse=True)[1],
        lengths=np.array([len(record.text) for record in records]),
    )
    mentions = [rows[side].str.get_dummies("; ").to_numpy().T for side in ("complaints", "praise")]
    return Simulated(sample, dict(enumerate(map(np.flatnonzero, np.concatenate(mentions)))), 0)


def _percent(outcomes: list[bool]) -> float:
    return round(100 * float(np.mean(outcomes)), 1)
