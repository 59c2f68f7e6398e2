"""The sections that describe every run, and the corpus."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import ConfigDict, Field, RootModel, ValidationError

from lifesent.config import Config
from lifesent.errors import LifesentError
from lifesent.evaluation.scores import CALIBRATION_BINS, METRICS
from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.research.page import figures
from lifesent.research.page.experiment_results import ExperimentResults, group, group_first
from lifesent.research.page.page_parts import EXTRA_TEXT_NOTE, METRIC_TITLES, TRAINING_NOISE_NOTE, Plot, count, number
from lifesent.research.page.standings import Gap, Standings
from lifesent.research.results.pairs import EXTERNAL
from lifesent.research.results.sheets import Row

_CALIBRATED = ("lifelong-linear", "lifelong-encoder", "blan-plus", "encoder")
_SHOWN_ON_A_PHONE = {"accuracy": ("macro_f1",), "f1_negative": ("accuracy",)}
"""By the lead metric, the score that stays beside it."""
_RELIABILITY_CURVES = 6
_SPEED_KEY = "speed_and_accuracy"


class _TimedModel(Config):
    model_config = ConfigDict(extra="ignore")

    name: str
    reviews_per_second: Annotated[float, Field(gt=0)]
    accuracy: float
    f1_negative: float


def results_section(findings: ExperimentResults, standings: Standings) -> Section:
    results, lead = [findings.means[run] for run in standings.ranking], findings.lead_metric
    rest = [*(metric for metric in METRICS if metric != lead), "macro_f1"]
    # Only scores on the same reviews may be called the best.
    alike = [findings.ranked_by, *([] if findings.folds_differ else rest)] if findings.share_folds else []
    best = {key: max(row[key] for row in results) for key in alike}
    on_shared = findings.folds_differ and findings.share_folds
    rest = [lead] * on_shared + rest

    def score(row: Row, key: str) -> Cell:
        return Cell(number(row[key]), "strong" if row[key] == best.get(key) else "")

    rows = []
    for row in results:
        marks = " ‡" * (row["extra_text"] == "yes") + " (external)" * (row["method"] == EXTERNAL)
        about = (row["setting"], str(row["hidden_size"] or ""), f"{row['folds']} × {row['seeds']}")
        rows.append([Cell(row["run"] + marks), score(row, findings.ranked_by), _behind(standings.gaps.get(row["run"]))])
        rows[-1] += [*(score(row, key) for key in rest), Cell(number(row["ece"], ".3f"), "quiet")]
        rows[-1] += [Cell(text, "quiet") for text in about]
    columns = [Column("Run", numeric=False), Column(METRIC_TITLES[lead] + ", shared folds" * on_shared)]
    columns += [Column("Against the first")]
    heading = "On its own folds" * on_shared
    columns += [Column(METRIC_TITLES[key], heading, optional=key not in _SHOWN_ON_A_PHONE[lead]) for key in rest]
    columns += [Column("ECE", heading, optional=True), Column("Setting", numeric=False, optional=True)]
    columns += [Column("H", optional=True), Column("Folds × seeds", optional=True)]
    notes = [_gaps_note(standings)] * bool(standings.gaps)
    notes += ["H is a network's hidden size, and ECE the expected calibration error."]
    notes += [EXTRA_TEXT_NOTE] * any(row["extra_text"] == "yes" for row in results)
    caption = f"Test scores in percent, mean over domains, ranked by {METRIC_TITLES[lead]}."
    return Section(
        "results", "Every run's score", _introduction(findings), [Table("results", caption, columns, rows, notes)]
    )


def _introduction(findings: ExperimentResults) -> str:
    labelled = sum(row["labelled"] for row in findings.domains.values())
    runs, reviews = count(len(findings.means), "run"), count(labelled, "labelled review")
    text = f"{runs} on {reviews} in {count(len(findings.domains), 'domain')}."
    if findings.storage:
        which = "Each" if len(findings.storage) == len(findings.means) else "Each of those under “What each run stores”"
        text += f" {which} learns the domains in turn, and its last model is scored on all of them."
    if findings.lead_metric == "accuracy":
        return f"{text} Accuracy is the share of test reviews that a run gets right."
    return (
        f"{text} Few are negative, so calling them all positive would have a high accuracy. The runs are therefore "
        "ranked by F1 negative, which is high only if a run finds the negative reviews and raises few false alarms."
    )


def _behind(gap: Gap | None) -> Cell:
    if gap is None:
        return Cell("")
    return Cell(f"{number(-gap.lead, '+z.1f')} ± {number(gap.margin, '.1f')}", "strong" if gap.is_real else "quiet")


def _gaps_note(standings: Standings) -> str:
    return (
        f"A gap to the first run is on the test reviews that both predicted, with its {100 * standings.confidence:g}% "
        f"interval. It is bold if it is real, after Holm's correction for many comparisons. {TRAINING_NOISE_NOTE}"
    )


def reliability_section(findings: ExperimentResults) -> Section | None:
    bins = group(findings.reliability, "run")
    ranked = [run for run in findings.ranking() if run in bins]
    best_of_method = group_first([findings.means[run] for run in ranked], "method").values()
    if not ranked:
        return None
    # The methods that promise calibrated probabilities are always shown.
    shown = sorted(best_of_method, key=lambda row: row["method"] not in _CALIBRATED)[:_RELIABILITY_CURVES]
    curves = {
        row["run"]: (
            row["ece"],
            [(one["p_positive"], one["positive_rate"], one["predictions"]) for one in bins[row["run"]]],
        )
        for row in shown
    }
    caption = f"The best run of some methods, in {CALIBRATION_BINS} bins. A mark grows with its share of test reviews."
    introduction = "On the diagonal, of the reviews that a model calls 80% likely to be positive, 80% are."
    plot = Plot("reliability", caption, partial(figures.reliability_figure, curves))
    return Section("reliability", "Whether the probabilities can be trusted", introduction, [plot])


def speed_section(file: str | None) -> Section | None:
    if file is None:
        return None
    try:
        listed = json.loads(Path(file).read_text(encoding="utf-8")).get(_SPEED_KEY, [])
        models = RootModel[list[_TimedModel]].model_validate(listed).model_dump()
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, (_SPEED_KEY, *fault["loc"])))
        raise LifesentError(f"{file}: {place}: {fault['msg']}. Run the benchmarks again.") from None
    except (OSError, ValueError, AttributeError) as error:
        raise LifesentError(f"{file} is not a file of benchmarks ({error}). Run them, or unset speed.") from None
    if not models:
        return None
    plot = Plot("speed", "Up and to the right is better.", partial(figures.speed_figure, models))
    introduction = f"These points come from the benchmarks in {Path(file).name}, not from the runs above."
    return Section("speed", "Accuracy against speed", introduction, [plot])


def corpus_section(findings: ExperimentResults) -> Section:
    sizes = ("labelled", "unlabelled", "train", "validation", "test", "test_negative")
    rows = [
        [Cell(domain), Cell(number(row["negative_rate"])), *(Cell(f"{row[key]:,}") for key in sizes)]
        for domain, row in findings.domains.items()
    ]
    columns = [Column("Domain", numeric=False), Column("Negative, %"), Column("Labelled")]
    columns += [Column("Unlabelled", optional=True)]
    fold = f"Fold {findings.splits[0]['fold']}"
    titles = ("Train", "Validation", "Test", "Negative in test")
    columns += [Column(title, fold, optional=title != "Test") for title in titles]
    folds = count(len(group(findings.splits, "fold")), "fold")
    introduction = f"The runs use {folds}. A fold divides each domain into training, validation and test reviews."
    return Section("corpus", "The reviews", introduction, [Table("corpus", "Reviews by domain.", columns, rows)])
