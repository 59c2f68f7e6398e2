"""What the page's sections compute. Each function gives the `found` of a template, which is empty if it has no data."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pydantic import BaseModel, PositiveFloat

from lifesent.corpus.tables import CorpusFolder
from lifesent.errors import LifesentError
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.knowledge.word_table import spelled_words, support_needed
from lifesent.research.page.experiment_results import ExperimentResults, group, group_first
from lifesent.research.page.papers import TSN_CORPUS, TSN_MISPRINTED, tsn_table
from lifesent.research.results.sheets import Row
from lifesent.research.results.transfer import TRANSFER_METRICS, known_mean, read_matrices
from lifesent.research.runs import FULL_BUDGET, TRANSFER_FILE, budget_order
from lifesent.research.spelling import usual_spellings
from lifesent.storage.file_names import file_stem
from lifesent.text.tokenizer import Tokenizer

_RUN_KEYS = ("past_domains", "unlabelled_from", "extra_text", "labels_per_domain", "replay_reviews", "seeds")
_CALIBRATED = ("lifelong-linear", "lifelong-encoder", "blan-plus", "encoder")
_RELIABILITY_CURVES, _GENERAL_WORDS, _SPECIFIC_WORDS = 6, 15, 6


def paired(comparisons: Sequence[Row]) -> list[dict[str, Row]]:
    """Each pair's rows by metric. A row's `reach` is the end of an axis that holds all the intervals of its metric."""
    reach = {
        metric: max([1.0, *(abs(row[end]) for row in rows if row["n_test"] for end in ("low", "high"))])
        for metric, rows in group(comparisons, "metric").items()
    }
    pairs = group((row | {"reach": reach[row["metric"]]} for row in comparisons), "run", "baseline", "budget")
    return [group_first(rows, "metric") for rows in pairs.values()]


def comparisons(results: ExperimentResults) -> dict[str, list[Row]]:
    """The rows that set a method against itself alone, which are `lifelong`, and the `others`."""
    kinds = (row | {"kind": "lifelong" if results.is_lifelong_gain(row) else "others"} for row in results.comparisons)
    return group(kinds, "kind")


def ablations(results: ExperimentResults) -> dict[str, list[Row]]:
    """By the name of its table, a main run and then its variants: mean scores, `changes`, and any `pair` of the two."""
    tables = {}
    for kind, main in results.main.items():
        variants = [run for run, other in results.kinds.items() if other == kind and run != main]
        compared = paired([row for row in results.comparisons if row["baseline"] == main and row["run"] in variants])
        pairs = group_first((pair[results.lead_metric] for pair in compared), "run")
        if variants:
            options = {run: dict(_options(results.records.get(run, {}))) for run in (main, *variants)}
            tables[f"ablation-{file_stem(main)}"] = [
                results.means[run] | {"changes": _changes(options[main], options[run]), "pair": pairs.get(run)}
                for run in options
            ]
    return tables


def _options(record: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """A run's settings, by dotted key, and what else of it can differ from its main run."""
    yield from pd.json_normalize(record.get("settings", {})).to_dict("index").get(0, {}).items()
    yield from ((key, record[key]) for key in _RUN_KEYS if key in record)


def _changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    return ", ".join(f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in changed.items())


def gains(results: ExperimentResults) -> dict[str, dict[str, Any]]:
    """For each setting, its runs' gains over the same methods alone, and in how many domains each run loses."""
    metric, tables = results.lead_metric, {}
    lifelong = list(filter(results.is_lifelong_gain, results.gains))
    for setting in sorted({results.kinds[row["run"]][1] for row in lifelong}):
        rows = [row for row in lifelong if results.kinds[row["run"]][1] == setting]
        losses = {run: sum(row[metric] < 0 for row in own) for run, own in group(rows, "run").items()}
        reach = max(1, *(abs(row[metric]) for row in rows))
        tables[setting] = {"rows": group_first(rows, "run", "domain"), "losses": losses, "reach": reach}
    return tables


def transfer(results: ExperimentResults) -> dict[str, Any]:
    """What the three plots of transfer draw."""
    so_far, over_alone = {}, {}
    for run, cells in group(results.transfer_matrix, "run").items():
        alone, *after = np.array([[row[results.lead_metric] for row in step] for step in group(cells, "step").values()])
        so_far[run] = [known_mean(scores[:learned]) for learned, scores in enumerate(after, 1)]
        over_alone[run] = np.array(after) - alone
    return {"so_far": so_far, "over_alone": over_alone, "courses": domain_courses(results)} if so_far else {}


def domain_courses(results: ExperimentResults) -> dict[str, dict[str, tuple[int, list[float]]]]:
    """By domain and run, in each run's first order. The metrics hold only means over orders, which mix domains."""
    courses: dict[str, dict[str, tuple[int, list[float]]]] = {}
    for run, folder in results.folders.items():
        if (file := folder / TRANSFER_FILE).is_file():
            after = read_matrices(file)[0][TRANSFER_METRICS.index(results.lead_metric), 1:]
            places = pd.read_parquet(file, columns=["position", "domain"], filters=[("order", "==", 0)])
            for position, domain in sorted(places.drop_duplicates().itertuples(index=False)):
                courses.setdefault(domain, {})[run] = (position + 1, after[:, position].tolist())
    return courses


def storage(results: ExperimentResults) -> list[Row]:
    """With the `score` of the one model that was saved, since the mean over orders would not be like for like."""
    trials, rows = group(results.scores, "run", "fold", "seed"), []
    for run in filter(results.storage.get, results.ranking):
        saved = trials[run, results.records[run]["folds"][0], results.records[run]["seeds"][0]]
        rows.append(results.storage[run] | {"score": fmean(row[results.lead_metric] for row in saved)})
    return rows


class Curves(NamedTuple):
    """The learning curves over one kind of budget: "share" or "labels"."""

    kind: str
    runs: list[str]
    amounts: dict[str, float]
    """By budget, from the smallest to the full one, which has 1."""
    rows: dict[tuple[str, str | None, str], Row]
    """By run, domain and budget."""
    panels: list[tuple[str | None, str]]
    """Each one's domain and metric."""
    published: dict[tuple[str, str | None], list[float]]

    def title_of(self, budget: str) -> str:
        return f"{100 * self.amounts[budget]:g}%" if self.kind == "share" else budget.rpartition("=")[2]


def curves(results: ExperimentResults) -> list[Curves]:
    """Of the mean over domains, but on the TSN paper's corpus, as in its Figure III."""
    found, rows = [], group_first(results.curves, "run", "domain", "budget")
    for kind in ("share", "labels"):
        own = [row for row in results.curves if row["budget"].startswith(kind)]
        budgets = sorted([*group(own, "budget"), FULL_BUDGET], key=budget_order)
        amounts = {budget: float(budget.partition("=")[2] or 1) for budget in budgets}
        panels: list[tuple[str | None, str]] = [(None, "accuracy"), (None, "f1_negative")]
        published: dict[tuple[str, str | None], list[float]] = {}
        if kind == "share" and results.corpus_name == TSN_CORPUS:
            panels = [(domain, metric) for metric in ("accuracy", "f1_positive") for domain in results.domains]
            for domain, methods in tsn_table(results).items():
                shown = (one for one in methods.values() if one.theirs != TSN_MISPRINTED)
                published |= {(one.ours["run"], domain): one.theirs for one in shown if one.ours and one.theirs}
        if own:
            found.append(Curves(kind, list(group(own, "run")), amounts, rows, panels, published))
    return found


def reliability(results: ExperimentResults) -> list[tuple[Row, list[Row]]]:
    """The best run of some methods, with its bins. Those that promise calibrated probabilities are always shown."""
    bins = group(results.reliability, "run")
    best = group_first((results.means[run] for run in results.ranking if run in bins), "method").values()
    shown = sorted(best, key=lambda row: row["method"] not in _CALIBRATED)[:_RELIABILITY_CURVES]
    return [(row, bins[row["run"]]) for row in shown]


class _TimedModel(BaseModel):
    name: str
    reviews_per_second: PositiveFloat
    accuracy: float
    f1_negative: float


class _Benchmarks(BaseModel):
    speed_and_accuracy: list[_TimedModel] = []


def timed_models(file: str | None) -> list[Row]:
    if file is None:
        return []
    try:
        return [dict(model) for model in _Benchmarks.model_validate_json(Path(file).read_bytes()).speed_and_accuracy]
    except (OSError, ValueError) as error:
        raise LifesentError(f"{file} is not a file of benchmarks. Run them, or unset speed.\n{error}") from None


def strongest_words(knowledge: KnowledgeBase, corpus: CorpusFolder, tokenizer: Tokenizer) -> dict[str, Any]:
    spell = partial(usual_spellings, corpus, tokenizer)
    general, specific = spelled_words(knowledge, spell, _GENERAL_WORDS, _SPECIFIC_WORDS)
    return {"general": list(zip_longest(*general.values())), "specific": specific, "support": support_needed(knowledge)}
