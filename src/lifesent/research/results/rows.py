"""The rows of each file of metrics. `lifesent.research.results.sheets` lists their columns."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lifesent.corpus.review import NEGATIVE
from lifesent.corpus.splits import UNUSED, tenths_in
from lifesent.corpus.tables import CorpusFolder
from lifesent.evaluation.scores import METRICS, calibration_error, reliability, score
from lifesent.research.results import transfer
from lifesent.research.results.bootstrap import Paired, holm
from lifesent.research.results.external import PARTS
from lifesent.research.results.predictions import Blocks, RunPredictions
from lifesent.research.results.sheets import Row
from lifesent.research.runs import FINAL_MODEL, KEPT_FILE, MODELS_FOLDER, UNNAMED_FILE, budget_order

Comparison = tuple[Row, Mapping[str | None, Paired]]
"""The cells that name a pair, and what `paired_bootstrap` gave for it."""


def result_rows(name: str, run: RunPredictions, shared_folds: Collection[int]) -> Iterator[Row]:
    test = _score_table(run.full)
    validation = _domain_means(_score_table(run.validation))
    shared = _domain_means(test[test["fold"].isin(shared_folds)])
    labels, p_positive = _together(run.full)
    for domain, scores in _domain_means(test).items():
        own = test if domain is None else test[test["domain"] == domain]
        yield {
            "run": name,
            "method": run.method,
            "setting": run.setting,
            "domain": domain,
            "n_test": own.drop_duplicates(["domain", "fold"])["n_test"].sum(),
            **_named(scores),
            "macro_f1": scores[1:].mean(),
            "folds": own["fold"].nunique(),
            "seeds": own["seed"].nunique(),
            "extra_text": {True: "yes", False: "no", None: None}[run.extra_text],
            "hidden_size": run.hidden_size,
            "ece": calibration_error(labels, p_positive) if domain is None and len(labels) else None,
            **_named(validation.get(domain), "validation_{}"),
            **_named(shared.get(domain), "shared_{}"),
        }


def score_rows(name: str, run: RunPredictions) -> list[Row]:
    return _score_table(run.full).assign(run=name).to_dict("records")


def reliability_rows(name: str, run: RunPredictions) -> Iterator[Row]:
    for index, size, predicted, observed in reliability(*_together(run.full)):
        yield {"run": name, "bin": index, "predictions": size, "p_positive": predicted, "positive_rate": observed}


def curve_rows(name: str, run: RunPredictions) -> Iterator[Row]:
    if len(run.test) == 1:
        return
    for budget in sorted(run.test, key=budget_order):
        table = _score_table(run.test[budget])
        by_seed = [_domain_means(one_seed) for _, one_seed in table.groupby("seed")]
        for domain, scores in _domain_means(table).items():
            draws = [means[domain] for means in by_seed if domain in means]
            spread = np.std(draws, axis=0, ddof=1) if len(draws) > 1 else None
            key = {"run": name, "budget": budget, "domain": domain, "seeds": len(draws)}
            yield key | _named(scores) | _named(spread, "{}_sd")


def comparison_rows(comparisons: Sequence[Comparison], confidence: float) -> list[Row]:
    """One row a pair and metric. All the pairs are one family for the correction, in each metric."""
    rows: list[Row] = []
    for key, paired in comparisons:
        if not paired:
            rows += [key | {"metric": metric, "n_test": 0, "verdict": "no shared fold"} for metric in METRICS]
            continue
        mean = paired[None]
        columns = {
            "metric": METRICS,
            "n_test": mean.reviews,
            "score": mean.score,
            "baseline_score": mean.baseline,
            "difference": mean.difference,
            "low": mean.difference - mean.margin(confidence),
            "high": mean.difference + mean.margin(confidence),
            "p_value": mean.p_values,
        }
        rows += pd.DataFrame(key | columns).to_dict("records")
    for metric in METRICS:
        family = [row for row in rows if row["metric"] == metric and row["n_test"]]
        for row, adjusted in zip(family, holm([row["p_value"] for row in family]), strict=True):
            direction = "better" if row["difference"] > 0 else "worse"
            row.update(p_holm=adjusted, verdict=direction if adjusted < 1 - confidence else "cannot tell")
    return rows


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
        reviews = pd.read_parquet(corpus.file(domain), columns=["tenth", "label"])
        labelled = reviews[reviews["label"].notna() & (reviews["tenth"] != UNUSED)]
        negative = labelled["label"] == NEGATIVE
        whole = {
            "domain": domain,
            "labelled": len(labelled),
            "unlabelled": reviews["label"].isna().sum(),
            "negative_rate": 100 * negative.sum() / len(labelled) if len(labelled) else np.nan,
        }
        for fold in folds:
            members = {part: labelled["tenth"].isin(tenths_in(part, fold)) for part in PARTS}
            sizes: Row = {part: is_member.sum() for part, is_member in members.items()}
            yield {**whole, "fold": fold, **sizes, "test_negative": negative[members["test"]].sum()}


def _score_table(blocks: Blocks) -> pd.DataFrame:
    """One row a domain, fold and seed."""
    rows = [
        (domain, fold, seed, len(block.rows), *scores)
        for (domain, fold), block in blocks.items()
        for seed, scores in zip(block.seeds, block.scores, strict=True)
    ]
    return pd.DataFrame(rows, columns=["domain", "fold", "seed", "n_test", *METRICS])


def _domain_means(table: pd.DataFrame) -> dict[str | None, np.ndarray]:
    """Each domain's METRICS, averaged over seeds and then folds. Under None, the plain mean over domains."""
    if table.empty:
        return {}
    by_fold = table.groupby(["domain", "fold"])[list(METRICS)].mean()
    by_domain = by_fold.groupby("domain").mean()
    return {**dict(zip(by_domain.index, by_domain.to_numpy(), strict=True)), None: by_domain.mean().to_numpy()}


def _named(scores: np.ndarray | None, pattern: str = "{}") -> Row:
    return {} if scores is None else dict(zip(map(pattern.format, METRICS), scores.tolist(), strict=True))


def _together(blocks: Blocks) -> tuple[np.ndarray, np.ndarray]:
    """The labels and probabilities of all domains, folds and seeds, where probabilities were given."""
    labels = np.concatenate([np.tile(block.labels, len(block.seeds)) for block in blocks.values()])
    p_positive = np.concatenate([block.p_positive.ravel() for block in blocks.values()])
    given = ~np.isnan(p_positive)
    return labels[given], p_positive[given]
