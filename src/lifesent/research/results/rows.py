"""The rows of each file of metrics. `lifesent.research.results.sheets` lists their columns."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lifesent.corpus.review import NEGATIVE, NEUTRAL
from lifesent.corpus.splits import tenths_in
from lifesent.corpus.tables import CorpusFolder
from lifesent.evaluation.scores import METRICS, reliability, score
from lifesent.research.results import transfer
from lifesent.research.results.committed import rounded
from lifesent.research.results.external import PARTS
from lifesent.research.results.held_out import classes_in
from lifesent.research.results.intervals import Estimate
from lifesent.research.results.predictions import Blocks, RunPredictions, sided_probabilities
from lifesent.research.results.sheets import SCORED, TUNED, Row
from lifesent.research.results.verdicts import FINDS_NO_NEGATIVE, Comparison, training_noise
from lifesent.research.runs import FINAL_MODEL, KEPT_FILE, MODELS_FOLDER, UNNAMED_FILE, budget_order

_REPLICATE = ["fold", "seed"]


def result_rows(name: str, run: RunPredictions, shared_folds: Collection[int]) -> Iterator[Row]:
    """A row for each domain, and last that of the mean."""
    test = _score_table(run.full)
    validation = _domain_means(_score_table(run.validation))
    shared = _domain_means(test[test["fold"].isin(shared_folds)])
    for domain, scores in _domain_means(test).items():
        own = test if domain is None else test[test["domain"] == domain]
        row = {
            "run": name,
            "method": run.method,
            "setting": run.setting,
            "domain": domain,
            "n_test": own.drop_duplicates(["domain", "fold"])["n_test"].sum(),
            **_named(scores),
            "folds": own["fold"].nunique(),
            "seeds": own["seed"].nunique(),
            "replicates": len(own.drop_duplicates(_REPLICATE)),
            "extra_text": {True: "yes", False: "no", None: None}[run.about.get("extra_text")],
            "hidden_size": run.hidden_size,
            "borrowed_from": run.borrowed_from,
            **_named(validation.get(domain), "validation_{}"),
            **_named(shared.get(domain), "shared_{}"),
        }
        yield row | {"ece": run.ece, "note": "; ".join(_notes(run, test))} if domain is None else row


def margin_cells(mean: Estimate, confidence: float) -> Row:
    """The intervals of a run's own scores, for its mean row."""
    return _named(mean.margin(confidence), "{}_margin") | {"training_noise": training_noise(mean)}


def score_rows(name: str, run: RunPredictions) -> list[Row]:
    return _score_table(run.full).assign(run=name).to_dict("records")


def replicate_rows(name: str, run: RunPredictions) -> Iterator[Row]:
    for (fold, seed), scores in _replicate_means(_score_table(run.full)).iterrows():
        threshold = rounded(run.thresholds[fold, seed]) if run.thresholds else None
        yield {"run": name, "fold": fold, "seed": seed, "threshold": threshold, **_named(scores.to_numpy())}


def reliability_rows(name: str, run: RunPredictions) -> Iterator[Row]:
    for index, size, predicted, observed in reliability(*sided_probabilities(run.full)):
        yield {"run": name, "bin": index, "predictions": size, "p_positive": predicted, "positive_rate": observed}


def curve_rows(name: str, run: RunPredictions) -> Iterator[Row]:
    if len(run.test) == 1:
        return
    for budget in sorted(run.test, key=budget_order):
        table = _score_table(run.test[budget])
        for domain, scores in _domain_means(table).items():
            own = table if domain is None else table[table["domain"] == domain]
            draws = _replicate_means(own)
            key = {"run": name, "budget": budget, "domain": domain}
            sizes = {"seeds": own["seed"].nunique(), "replicates": len(draws)}
            yield key | sizes | _named(scores) | _named(draws.std().to_numpy(), "{}_sd")


def gain_rows(comparisons: Sequence[Comparison], confidence: float) -> Iterator[Row]:
    for key, by_domain in comparisons:
        for domain, paired in by_domain.items():
            if domain is not None:
                margins = _named(paired.margin(confidence), "{}_margin")
                yield key | {"domain": domain} | _named(paired.difference) | margins


def transfer_rows(name: str, matrices: Mapping[int, np.ndarray]) -> Iterator[Row]:
    for index, metric in enumerate(transfer.TRANSFER_METRICS):
        measures: dict[int | None, dict[str, float]] = {
            order: transfer.measures(matrix[index, 1:], matrix[index, 0]) for order, matrix in matrices.items()
        }
        each = list(measures.values())
        measures[None] = {key: transfer.known_mean(np.array([one[key] for one in each])) for key in each[0]}
        for order, values in measures.items():
            note = "needs two domains with test reviews" if np.isnan(list(values.values())).any() else None
            yield {"run": name, "metric": metric, "order": order, **values, "note": note}


def transfer_matrix_rows(name: str, matrices: Mapping[int, np.ndarray]) -> Iterator[Row]:
    stacked = np.stack(list(matrices.values()), axis=-1)  # (metrics, steps, positions, orders)
    for step, position in np.ndindex(stacked.shape[1:3]):
        means = map(transfer.known_mean, stacked[:, step, position])
        scores = dict(zip(transfer.TRANSFER_METRICS, means, strict=True))
        yield {"run": name, "step": step - 1, "position": position, **scores}


def storage_rows(name: str, folder: Path) -> Iterator[Row]:
    """One row, if the run has a final model."""
    if not (folder / KEPT_FILE).is_file():
        return
    kept = json.loads((folder / KEPT_FILE).read_text(encoding="utf-8"))
    model_bytes = sum(file.stat().st_size for file in (folder / MODELS_FOLDER / FINAL_MODEL).iterdir())
    unnamed = pd.read_parquet(folder / UNNAMED_FILE)
    by_domain = [score(own["label"].to_numpy(), own["predicted"].to_numpy()) for _, own in unnamed.groupby("domain")]
    yield {
        "run": name,
        "model_bytes": model_bytes,
        "reviews": kept["reviews"],
        "review_bytes": kept["bytes"],
        "total_bytes": model_bytes + kept["bytes"],
        "reads_domain": "yes" if unnamed["changed"].any() else "no",
        **pd.DataFrame(by_domain, columns=METRICS).mean().add_suffix("_without_domain"),
    }


def split_rows(corpus: CorpusFolder, folds: Sequence[int]) -> Iterator[Row]:
    for domain in corpus.domains:
        reviews = classes_in(corpus, domain)
        labelled = reviews.dropna()
        negative = labelled["label"] == NEGATIVE
        whole = {
            "domain": domain,
            "labelled": len(labelled),
            "unlabelled": reviews["label"].isna().sum(),
            "neutral": (labelled["label"] == NEUTRAL).sum(),
            "negative_rate": 100 * negative.sum() / len(labelled) if len(labelled) else np.nan,
        }
        for fold in folds:
            members = {part: labelled["tenth"].isin(tenths_in(part, fold)) for part in PARTS}
            sizes: Row = {part: is_member.sum() for part, is_member in members.items()}
            yield {**whole, "fold": fold, **sizes, "test_negative": negative[members["test"]].sum()}


def _notes(run: RunPredictions, scores: pd.DataFrame) -> Iterator[str]:
    """What a reader must know before trusting the run's scores."""
    by_replicate = _replicate_means(scores)
    for column, when in (("f1_negative", ""), (f"{TUNED}f1_negative", " when tuned")):
        if blind := (by_replicate[column] == 0).sum():
            some = f" in {blind} of {len(by_replicate)} replicates" if blind < len(by_replicate) else ""
            yield f"{FINDS_NO_NEGATIVE}{when}{some}"
    blocks = run.full.values()
    if any(NEUTRAL in block.labels for block in blocks) and not any(NEUTRAL in block.predicted for block in blocks):
        yield "never answers neutral"


def _score_table(blocks: Blocks) -> pd.DataFrame:
    """One row a domain, fold and seed."""
    rows = [
        (domain, fold, seed, len(block.rows), *scores)
        for (domain, fold), block in blocks.items()
        for seed, scores in zip(block.seeds, block.scores, strict=True)
    ]
    return pd.DataFrame(rows, columns=["domain", "fold", "seed", "n_test", *SCORED])


def _domain_means(table: pd.DataFrame) -> dict[str | None, np.ndarray]:
    """Each domain's scores, averaged over seeds and then folds. Under None, the plain mean over domains."""
    if table.empty:
        return {}
    by_fold = table.groupby(["domain", "fold"])[list(SCORED)].mean()
    by_domain = by_fold.groupby("domain").mean()
    return {**dict(zip(by_domain.index, by_domain.to_numpy(), strict=True)), None: by_domain.mean().to_numpy()}


def _replicate_means(table: pd.DataFrame) -> pd.DataFrame:
    return table.groupby(_REPLICATE)[list(SCORED)].mean()


def _named(scores: np.ndarray | None, pattern: str = "{}") -> Row:
    """An unknown score, such as a tuned one without validation reviews, has none."""
    if scores is None:
        return {}
    named = zip(SCORED, scores.tolist(), strict=True)
    return {pattern.format(metric): value for metric, value in named if not np.isnan(value)}
