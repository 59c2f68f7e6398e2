"""Which run is first, and which of the others the test reviews can tell from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from lifesent.evaluation.scores import METRICS
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.method_notes import note_on
from lifesent.research.page.page_parts import SCORE_PHRASES, number
from lifesent.research.results.bootstrap import holm, paired_bootstrap
from lifesent.research.results.evaluation_settings import EvaluationSettings
from lifesent.research.results.run_folder import read_run
from lifesent.research.results.sheets import Row

_NAMED = 3
_WITHOUT_OLD_TEXT = ("alone", "knowledge")


@dataclass(frozen=True)
class Gap:
    """The first run's score less another's, on the test reviews that both predicted."""

    lead: float
    margin: float
    is_real: bool


@dataclass(frozen=True)
class Standings:
    ranking: Sequence[str]
    gaps: dict[str, Gap]
    """For each other run that can be compared with the first."""
    confidence: float


def standings_of(findings: ExperimentResults, settings: EvaluationSettings) -> Standings:
    """A pair that `evaluate` compared keeps its verdict. The others are compared here, and corrected with them."""
    first, *others = findings.ranking()
    compared = [row for row in findings.comparisons if row["metric"] == findings.lead_metric and row["n_test"]]
    gaps = {}
    for row in compared:
        if first in (row["run"], row["baseline"]):
            other, sign = (row["baseline"], 1) if row["run"] == first else (row["run"], -1)
            gaps[other] = Gap(sign * row["difference"], (row["high"] - row["low"]) / 2, row["verdict"] != "cannot tell")
    missing = [run for run in others if run not in gaps and {first, run} <= findings.folders.keys()]
    gaps |= _further_gaps(findings, first, missing, compared, settings)
    return Standings([first, *others], gaps, settings.confidence)


def _further_gaps(
    findings: ExperimentResults, first: str, runs: list[str], compared: list[Row], settings: EvaluationSettings
) -> dict[str, Gap]:
    if not runs:
        return {}
    metric, best = METRICS.index(findings.lead_metric), read_run(findings.folders[first]).full
    pairs = {}
    for run in runs:
        if paired := paired_bootstrap(best, read_run(findings.folders[run]).full, settings.resamples, settings.seed):
            pairs[run] = paired[None]
    adjusted = holm([*(pair.p_values[metric] for pair in pairs.values()), *(row["p_value"] for row in compared)])
    return {
        run: Gap(pair.difference[metric], pair.margin(settings.confidence)[metric], p_value < 1 - settings.confidence)
        for (run, pair), p_value in zip(pairs.items(), adjusted, strict=False)
    }


def opening(findings: ExperimentResults, standings: Standings) -> list[str]:
    """The page's first sentences."""
    first, *others = standings.ranking
    score = SCORE_PHRASES[findings.lead_metric].format(_score(findings, first))
    if not others:
        return [f"The only run, {_named(findings, first)}, has {score}."]
    level = [run for run in others if _score(findings, run) == _score(findings, first)]
    where = ", on the folds that all runs share" * findings.folds_differ * findings.share_folds
    place = f"shares first place with {_listed(level)}" if level else "comes first"
    sentences = [f"{_named(findings, first)} {place}, with {score}{where}.", _against_the_others(standings)]
    lean = [run for run in standings.ranking if findings.means[run]["setting"] in _WITHOUT_OLD_TEXT]
    if lean and lean[0] not in (first, *level):
        best = f"{_named(findings, lean[0])}, at {_score(findings, lean[0])}"
        sentences.append(f"It needs past domains' text. The best run that keeps none is {best}.")
    return sentences


def _against_the_others(standings: Standings) -> str:
    _, second, *_ = standings.ranking
    gaps = {run: standings.gaps[run] for run in standings.ranking if run in standings.gaps}
    if second not in gaps:
        return f"It was not compared with {second}, the next, on the same test reviews, so the gap may be chance."
    gap = gaps[second]
    ends = " to ".join(number(gap.lead + sign * gap.margin, "+z.1f") for sign in (-1, 1))
    size = f"{number(gap.lead, '+z.1f')} points, {100 * standings.confidence:g}% interval {ends}"
    if not gap.is_real:
        corrected = ", once the number of comparisons is allowed for" if abs(gap.lead) > gap.margin else ""
        sentences = [f"Its gap to {second} could be chance{corrected} ({size})."]
    elif gap.lead > 0:
        sentences = [f"Its lead over {second} is real on these test reviews ({size})."]
    else:
        sentences = [f"On all the folds that the two share, it is really behind {second} ({size})."]
    behind = sum(other.is_real and other.lead > 0 for other in gaps.values())
    if len(gaps) > 1:
        share = "each" if behind == len(gaps) else behind or "none"
        which = "" if len(gaps) == len(standings.ranking) - 1 else " that share its test reviews"
        sentences.append(f"It is clearly ahead of {share} of the {len(gaps)} other runs{which}.")
    return " ".join(sentences)


def _named(findings: ExperimentResults, run: str) -> str:
    title = note_on(findings.kinds[run][0]).title
    return run if run.casefold().startswith(title.casefold()) else f"{run} ({title})"


def _score(findings: ExperimentResults, run: str) -> str:
    return number(findings.means[run][findings.ranked_by], ".1f")


def _listed(runs: Sequence[str]) -> str:
    names = runs if len(runs) <= _NAMED else [*runs[: _NAMED - 1], f"{len(runs) - _NAMED + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
