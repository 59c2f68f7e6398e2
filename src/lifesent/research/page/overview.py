"""The sections that describe every run, and the corpus."""

import json
from pathlib import Path
from typing import Annotated

from pydantic import ConfigDict, Field, RootModel, ValidationError

from lifesent.config import Config
from lifesent.errors import LifesentError
from lifesent.evaluation.scores import CALIBRATION_BINS, METRICS
from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.research.page import figures
from lifesent.research.page.experiment_results import ExperimentResults, group, group_first
from lifesent.research.page.page_parts import EXTRA_TEXT_NOTE, METRIC_TITLES, Plot, count, number
from lifesent.research.results.pairs import EXTERNAL

_CALIBRATED = ("lifelong-linear", "lifelong-encoder", "blan-plus", "encoder")
_RELIABILITY_CURVES = 6
_SPEED_KEY = "speed_and_accuracy"


class _TimedModel(Config):
    model_config = ConfigDict(extra="ignore")

    name: str
    reviews_per_second: Annotated[float, Field(gt=0)]
    accuracy: float
    f1_negative: float


def results_section(findings: ExperimentResults) -> Section:
    results = [findings.means[run] for run in findings.ranking()]
    shared = [f"shared_{metric}" for metric in METRICS[:2]]
    folds_differ = any(row[key] not in (None, row[key.removeprefix("shared_")]) for row in results for key in shared)
    keys = [*METRICS, *(shared if folds_differ else ())]
    # Only scores on the same reviews may be called the best.
    alike = shared if folds_differ else METRICS if results[0][shared[0]] is not None else ()
    best = {key: max(row[key] for row in results) for key in alike}
    rows = []
    for row in results:
        marks = " ‡" * (row["extra_text"] == "yes") + " (external)" * (row["method"] == EXTERNAL)
        about = (row["setting"], str(row["hidden_size"] or ""), f"{row['folds']} × {row['seeds']}")
        scores = (Cell(number(row[key]), "strong" if row[key] == best.get(key) else "") for key in keys)
        ece = Cell(number(row["ece"], ".3f"), "quiet")
        rows.append([Cell(row["run"] + marks), *(Cell(text, "quiet") for text in about), ece, *scores])
    columns = [Column("Run", numeric=False), Column("Setting", numeric=False)]
    columns += [Column("H"), Column("Folds × seeds"), Column("ECE")]
    for key in keys:
        heading = "On the folds that all share" if key in shared else "On its own folds" if folds_differ else ""
        columns.append(Column(METRIC_TITLES[key.removeprefix("shared_")], heading))
    notes = ["H is a network's hidden size, and ECE the expected calibration error."]
    notes += [EXTRA_TEXT_NOTE] * any(row["extra_text"] == "yes" for row in results)
    caption = f"Test scores in percent, mean over domains, ranked by {METRIC_TITLES[findings.lead_metric]}."
    introduction = (
        "A run is one method in one setting. It sees the target domain and nothing else (alone), also the counts and "
        "weights stored from past domains but never their text (knowledge), or all domains' training text (pooled)."
    )
    return Section("results", "What was run", introduction, [Table("results", caption, columns, rows, notes)])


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
    plot = Plot("reliability", caption, figures.reliability_figure(curves))
    return Section("reliability", "Calibration", introduction, [plot])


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
    plot = Plot("speed", "Up and to the right is better.", figures.speed_figure(models))
    introduction = f"These points come from the benchmarks in {Path(file).name}, not from the runs above."
    return Section("speed", "Accuracy against speed", introduction, [plot])


def corpus_section(findings: ExperimentResults) -> Section:
    sizes = ("labelled", "unlabelled", "train", "validation", "test", "test_negative")
    rows = [
        [Cell(domain), Cell(number(row["negative_rate"])), *(Cell(f"{row[key]:,}") for key in sizes)]
        for domain, row in findings.domains.items()
    ]
    columns = [Column("Domain", numeric=False), Column("Negative, %"), Column("Labelled"), Column("Unlabelled")]
    fold = f"Fold {findings.splits[0]['fold']}"
    columns += [Column(title, fold) for title in ("Train", "Validation", "Test", "Negative in test")]
    introduction = (
        f"The runs use {count(len(group(findings.splits, 'fold')), 'fold')}. A fold tests on one tenth of each domain, "
        "validates on the next and trains on the rest."
    )
    return Section("corpus", "The corpus", introduction, [Table("corpus", "Reviews by domain.", columns, rows)])
