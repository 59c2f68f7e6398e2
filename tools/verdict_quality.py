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
from tools.simulated_reviews import BURST_DAYS, FLAWS, RIGHT_VERDICTS, Simulated, simulate

TUNING_SEED, REPORTED_SEED = 1, 2
"""Settings are chosen on the first. The second is run for the figures only."""
TRIALS, TRIALS_WITHOUT_CHANGE = 200, 1000
SHUFFLES = 500
SMALL_DAILY_REVIEWS = 100 / 30


def verdicts(
    seed: int = REPORTED_SEED, trials: int = TRIALS, null_trials: int = TRIALS_WITHOUT_CHANGE
) -> dict[str, Any]:
    """The percentage of simulated exports, by story and flaw, that get the right verdict."""
    figures: dict[str, Any] = {"trials": trials, "trials_without_change": null_trials}
    for story, right in RIGHT_VERDICTS.items():
        figures[story] = {}
        for flaw in (*FLAWS, "small"):
            results = list(trials_of(story, flaw, seed, null_trials if story == "none" else trials))
            figures[story][flaw] = _percent([history.verdict == right for _, history in results])
            if story == "none":
                alarms = [calls_a_change(history) for _, history in results]
                figures.setdefault("false_alarms", {})[flaw] = _percent(alarms)
            if story == "burst":
                found = [finds_the_burst(history, history.themes[0], turn) for turn, history in results]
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
        else:
            export = FLAWS[flaw](simulate(story, random), random)
        # Topics do not bear on the verdict, and take most of the time.
        themes = export.themes if story in ("none", "burst") else {}
        yield export.turn, trace(export.sample, themes)


def calls_a_change(history: History) -> bool:
    """A step or a burst, in the unhappy share or any topic."""
    return any(trend.changes or trend.burst for trend in (history.trend, *history.themes.values()))


def finds_the_burst(history: History, trend: Trend, began: int) -> bool:
    """As a burst or a peak that overlaps the true one."""
    spans = [(trend.burst.first, trend.burst.last)] if trend.burst else []
    if peak := trend.peak:
        spans.append((history.periods[peak.first].start, history.periods[peak.last].end))
    return any(first.toordinal() < began + BURST_DAYS and began <= last.toordinal() for first, last in spans)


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
