"""The rows of each file of metrics. `lifesent.evaluation.sheets` lists their columns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from lifesent.corpus.review import NEGATIVE
from lifesent.corpus.splits import TENTHS, UNUSED, tenths_in
from lifesent.corpus.tables import CorpusFolder
from lifesent.evaluation import transfer
from lifesent.evaluation.bootstrap import Paired, holm
from lifesent.evaluation.external import PARTS
from lifesent.evaluation.predictions import Blocks, RunPredictions, domain_means, seeds_of
from lifesent.evaluation.runs import FULL_BUDGET
from lifesent.evaluation.scores import METRICS, calibration_error, reliability
from lifesent.evaluation.sheets import Row

Comparison = tuple[Row, Mapping[str | None, Paired]]
"""The cells that name a pair, and what `paired_bootstrap` gave for it."""


def result_rows(name: str, run: RunPredictions, shared_folds: Collection[int]) -> Iterator[Row]:
    validation, shared = domain_means(run.validation), domain_means(run.full, shared_folds)
    labels, p_positive = _together(run.full)
    for domain, scores in domain_means(run.full).items():
        blocks = {key: block for key, block in run.full.items() if domain in (None, key[0])}
        yield {
            "run": name,
            "method": run.method,
            "setting": run.setting,
            "domain": domain,
            "n_test": sum(len(block.rows) for block in blocks.values()),
            **_named(scores),
            "macro_f1": scores[1:].mean(),
            "folds": len({fold for _, fold in blocks}),
            "seeds": len(seeds_of(blocks)),
            "extra_text": {True: "yes", False: "no", None: None}[run.extra_text],
            "hidden_size": run.hidden_size,
            "ece": calibration_error(labels, p_positive) if domain is None and len(labels) else None,
            **_named(validation.get(domain), "validation_{}"),
            **_named(shared.get(domain), "shared_{}"),
        }


def score_rows(name: str, run: RunPredictions) -> Iterator[Row]:
    for (domain, fold), block in run.full.items():
        for seed, scores in zip(block.seeds, block.scores, strict=True):
            yield {"run": name, "domain": domain, "fold": fold, "seed": seed, **_named(scores)}


def reliability_rows(name: str, run: RunPredictions) -> Iterator[Row]:
    for index, size, predicted, observed in reliability(*_together(run.full)):
        yield {"run": name, "bin": index, "predictions": size, "p_positive": predicted, "positive_rate": observed}


def curve_rows(name: str, run: RunPredictions) -> Iterator[Row]:
    if len(run.test) == 1:
        return
    for budget in sorted(run.test, key=budget_order):
        blocks = run.test[budget]
        by_seed = [domain_means(_one_seed(blocks, seed)) for seed in seeds_of(blocks)]
        for domain, scores in domain_means(blocks).items():
            draws = [means[domain] for means in by_seed if domain in means]
            spread = np.std(draws, axis=0, ddof=1) if len(draws) > 1 else None
            key = {"run": name, "budget": budget, "domain": domain, "seeds": len(draws)}
            yield key | _named(scores) | _named(spread, "{}_sd")


def budget_order(budget: str) -> tuple[bool, str, float]:
    """A sort key: each kind of budget by size, then the full budget."""
    kind, _, amount = budget.partition("=")
    return budget == FULL_BUDGET, kind, float(amount or 0)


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
            "score": mean.score,
            "baseline_score": mean.baseline,
            "difference": mean.difference,
            "low": mean.difference - mean.margin(confidence),
            "high": mean.difference + mean.margin(confidence),
            "p_value": mean.p_values,
        }
        for values in zip(*columns.values(), strict=True):
            rows.append(key | {"n_test": mean.reviews} | dict(zip(columns, values, strict=True)))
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
    for index, metric in enumerate(transfer.TRANSFER_METRICS if matrices else ()):
        measures: dict[int | None, dict[str, float]] = {
            order: _transfer_measures(matrix[index, 1:], matrix[index, 0]) for order, matrix in matrices.items()
        }
        each = list(measures.values())
        measures[None] = {key: transfer.known_mean(np.array([one[key] for one in each])) for key in each[0]}
        for order, values in measures.items():
            note = "needs two domains with test reviews" if np.isnan(list(values.values())).any() else None
            yield {"run": name, "metric": metric, "order": order, **values, "note": note}


def transfer_matrix_rows(name: str, matrices: Mapping[int, np.ndarray]) -> Iterator[Row]:
    if not matrices:
        return
    stacked = np.stack(list(matrices.values()), axis=-1)  # (metrics, steps, positions, orders)
    for step, position in np.ndindex(stacked.shape[1:3]):
        means = map(transfer.known_mean, stacked[:, step, position])
        scores = dict(zip(transfer.TRANSFER_METRICS, means, strict=True))
        yield {"run": name, "step": step - 1, "position": position, **scores}


def split_rows(corpus: CorpusFolder, folds: Sequence[int]) -> Iterator[Row]:
    for domain in corpus.domains:
        counts, unlabelled = np.zeros((TENTHS, 2), dtype=int), 0
        for batch in corpus.batches(domain, ["tenth", "label"]):
            unlabelled += batch["label"].null_count
            tenths, labels = (column.to_numpy() for column in batch.drop_null().columns)
            np.add.at(counts, (tenths[tenths != UNUSED], labels[tenths != UNUSED]), 1)
        labelled = int(counts.sum())
        rate = 100 * counts[:, NEGATIVE].sum() / labelled if labelled else np.nan
        whole = {"domain": domain, "labelled": labelled, "unlabelled": unlabelled, "negative_rate": rate}
        for fold in folds:
            sizes: Row = {part: int(counts[tenths_in(part, fold)].sum()) for part in PARTS}
            negatives = int(counts[tenths_in("test", fold), NEGATIVE].sum())
            yield {**whole, "fold": fold, **sizes, "test_negative": negatives}


def _named(scores: np.ndarray | None, pattern: str = "{}") -> Row:
    return {} if scores is None else dict(zip(map(pattern.format, METRICS), scores.tolist(), strict=True))


def _together(blocks: Blocks) -> tuple[np.ndarray, np.ndarray]:
    """The labels and probabilities of all domains, folds and seeds, where probabilities were given."""
    labels = np.concatenate([np.tile(block.labels, len(block.seeds)) for block in blocks.values()])
    p_positive = np.concatenate([block.p_positive.ravel() for block in blocks.values()])
    given = ~np.isnan(p_positive)
    return labels[given], p_positive[given]


def _one_seed(blocks: Blocks, seed: int) -> Blocks:
    places = {key: [block.seeds.index(seed)] for key, block in blocks.items() if seed in block.seeds}
    return {
        key: replace(
            blocks[key], seeds=[seed], predicted=blocks[key].predicted[at], p_positive=blocks[key].p_positive[at]
        )
        for key, at in places.items()
    }


def _transfer_measures(after: np.ndarray, alone: np.ndarray) -> dict[str, float]:
    return {
        "final": transfer.final_score(after),
        "zero_shot": transfer.zero_shot(after),
        "forward_transfer": transfer.forward_transfer(after, alone),
        "backward_transfer": transfer.backward_transfer(after),
        "forgetting": transfer.forgetting(after),
    }
