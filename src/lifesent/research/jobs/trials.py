"""Training jobs. Each reads the earlier stages' files and leaves one memo entry for every piece that it finishes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lifesent.corpus.review import NEUTRAL, Review, classes_of
from lifesent.corpus.splits import Part
from lifesent.corpus.tables import CorpusFolder
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods.table import create
from lifesent.research import runs
from lifesent.research.build_layout import BuildLayout
from lifesent.research.protocol import FoldInputs, Model, Protocol, domain_order
from lifesent.research.runs import FULL_BUDGET, PAPER_THRESHOLD, Run, replicate_seed
from lifesent.storage.atomic import write_json
from lifesent.storage.cache import filling
from lifesent.storage.file_names import file_stem
from lifesent.text.tokenizer import Tokenizer
from lifesent.text.vectors import WordVectors

_HELD_OUT: tuple[Part, ...] = ("test", "validation")
_DECIMALS = 9
"""Processors disagree on the last bits of a probability, which would otherwise change dvc.lock."""
_PREDICTIONS = pa.schema(
    {
        "domain": pa.string(),
        "row": pa.int64(),
        "fold": pa.int64(),
        "seed": pa.int64(),
        "budget": pa.string(),
        "part": pa.string(),
        "label": pa.int8(),
        "p_positive": pa.float64(),
        "predicted": pa.int8(),
    }
)


@dataclass(frozen=True)
class Trial:
    """One replicate of a run: a fold with a seed."""

    run: Run
    settings: dict[str, Any]
    tokenizer: Tokenizer
    fold: int
    seed: int
    keeps_models: bool
    layout: BuildLayout
    corpus_sha256: str
    uses_knowledge: bool
    uses_vectors: bool
    checkpoints: Path

    def train_pooled(self, entry: Path) -> None:
        protocol = self.protocol()
        self._record(protocol, protocol.inputs.domains, "pooled", [(FULL_BUDGET, protocol.pooled_model())], entry)

    def train_targets(self, entries: Mapping[str, Path]) -> None:
        protocol = self.protocol()
        for target, models in protocol.target_models(list(entries)):
            self._record(protocol, [target], file_stem(target), models, entries[target])

    def train_in_order(self, number: int, entry: Path) -> None:
        """Predict every domain's test reviews after each domain is learned."""
        protocol = self.protocol()
        order = domain_order(protocol.inputs.domains, protocol.seed, number)
        rows = _rows_alone(protocol, {number: order})
        for step, model in enumerate(protocol.sequence(order)):
            rows += _rows_after(protocol, model, order, number, step)
        with filling(entry) as folder:
            pq.write_table(pa.Table.from_pylist(rows), folder / runs.TRANSFER_FILE)

    def train_through(self, number: int | None, entry: Path) -> None:
        """For `scored: final`. Given the order's `number` among the run's `orders`, also predict after each domain."""
        protocol = self.protocol()
        order = protocol.inputs.order(protocol.seed)
        if self.run.past_domains is not None:
            order = order[-1 - self.run.past_domains :]
        steps: list[dict[str, Any]] = []
        for step, model in enumerate(protocol.sequence(order)):
            if number is not None:
                # No measure of transfer looks further ahead than the next domain.
                steps += _rows_after(protocol, model, order[: step + 2], number, step)
        parts = _HELD_OUT[:1] if self.run.labels_per_domain else _HELD_OUT
        with filling(entry) as folder:
            predictions = self._predictions(protocol, model, protocol.inputs.domains, FULL_BUDGET, parts)
            pq.write_table(predictions, folder / runs.PREDICTIONS_FILE)
            if steps:
                pq.write_table(pa.Table.from_pylist(steps), folder / runs.TRANSFER_FILE)
            if self.keeps_models:
                model.save(folder / runs.MODELS_FOLDER / runs.FINAL_MODEL)
                kept = protocol.kept_of(order)
                size = sum(len(review.text.encode()) for review in kept)
                write_json(folder / runs.KEPT_FILE, {"reviews": len(kept), "bytes": size})
                pq.write_table(_without_domain(protocol, model, predictions), folder / runs.UNNAMED_FILE)

    def train_each_alone(self, seeds: Sequence[int], entry: Path) -> None:
        """The baseline of forward transfer. It does not depend on the order, so these seeds' orders share one."""
        protocol = self.protocol()
        orders = dict(enumerate(protocol.inputs.order(replicate_seed(self.fold, seed)) for seed in seeds))
        with filling(entry) as folder:
            pq.write_table(pa.Table.from_pylist(_rows_alone(protocol, orders)), folder / runs.TRANSFER_FILE)

    def _record(
        self, protocol: Protocol, domains: Sequence[str], name: str, models: Iterable[tuple[str, Model]], entry: Path
    ) -> None:
        tables = []
        with filling(entry) as folder:
            for budget, model in models:
                tables.append(self._predictions(protocol, model, domains, budget, _HELD_OUT))
                if self.keeps_models and budget == FULL_BUDGET:
                    model.save(folder / runs.MODELS_FOLDER / name)
            pq.write_table(pa.concat_tables(tables), folder / runs.PREDICTIONS_FILE)

    def _predictions(
        self, protocol: Protocol, model: Model, domains: Sequence[str], budget: str, parts: Sequence[Part]
    ) -> pa.Table:
        """Rows of PREDICTIONS_FILE, one part after the other."""
        held_out = {part: [one for name in domains for one in protocol.inputs.scored(name, part)] for part in parts}
        reviews = [review for part in parts for review in held_out[part]]
        p_positive, predicted = _answers(model, reviews)
        columns = {
            "domain": [review.domain for review in reviews],
            "row": [review.row for review in reviews],
            "fold": np.full(len(reviews), self.fold),
            "seed": np.full(len(reviews), self.seed),
            "budget": [budget] * len(reviews),
            "part": [part for part in parts for _ in held_out[part]],
            "label": classes_of(reviews),
            "p_positive": p_positive,
            "predicted": predicted,
        }
        return pa.table(columns, _PREDICTIONS)

    def protocol(self) -> Protocol:
        layout, domains = self.layout, self.layout.prepared.domains
        knowledge = vectors = None
        if self.uses_knowledge:
            # A lone domain takes only the settings of its counts, so the mined patterns leave no trace in its model.
            lone = self.run.sees_one_domain
            knowledge = KnowledgeBase.load(
                layout.counts(self.fold, domains[0]) if lone else layout.knowledge(self.fold)
            )
        if self.uses_vectors:
            folders = {name: layout.vectors(self.fold, name) for name in (None, *domains)}
            vectors = {name: cache(partial(WordVectors.load, at)) for name, at in folders.items() if at.is_dir()}
        reviews = _corpus_reader(layout.prepared, self.corpus_sha256)
        inputs = FoldInputs(self.fold, domains, reviews, knowledge, vectors, layout.prepared.orders)
        seed = replicate_seed(self.fold, self.seed)
        new_model = partial(create, self.run.method, self.settings, seed, self.tokenizer)
        return Protocol(self.run, inputs, seed, new_model, self.checkpoints)


def _answers(model: Model, reviews: Sequence[Review]) -> tuple[np.ndarray, np.ndarray]:
    """The probabilities of positive, and the classes at the papers' threshold."""
    unmarked = [replace(review, label=None, is_neutral=False) for review in reviews]
    p_positive = model.predict_proba(unmarked).astype(np.float64).round(_DECIMALS)
    return p_positive, np.where(model.finds_neutral(unmarked), NEUTRAL, p_positive >= PAPER_THRESHOLD)


def _without_domain(protocol: Protocol, model: Model, predictions: pa.Table) -> pa.Table:
    """Whether a model needs the domain's name is found by trying it, so that no method has to say."""
    reviews = [review for domain in protocol.inputs.domains for review in protocol.inputs.scored(domain, "test")]
    p_positive, predicted = _answers(model, [replace(review, domain="") for review in reviews])
    named = predictions.slice(0, len(reviews))
    # A network's last digits depend on its batch, which now has no validation reviews.
    changed = pa.array(~np.isclose(p_positive, named["p_positive"].to_numpy(), rtol=0, atol=1e-4))
    unnamed = named.select(["domain", "row", "label"]).append_column("changed", changed)
    return unnamed.append_column("predicted", pa.array(predicted))


def _rows_alone(protocol: Protocol, orders: Mapping[int, list[str]]) -> list[dict[str, Any]]:
    """Step -1 of TRANSFER_FILE, for orders by their number."""
    rows = [row for name in protocol.inputs.domains for row in _test_rows(protocol, protocol.alone(name), name)]
    return [
        row | {"order": number, "step": -1, "position": order.index(row["domain"])}
        for number, order in orders.items()
        for row in rows
    ]


def _rows_after(protocol: Protocol, model: Model, order: list[str], number: int, step: int) -> list[dict[str, Any]]:
    """A later step of that file."""
    rows = (row for name in order for row in _test_rows(protocol, model, name))
    return [row | {"order": number, "step": step, "position": order.index(row["domain"])} for row in rows]


def _test_rows(protocol: Protocol, model: Model, domain: str) -> Iterator[dict[str, Any]]:
    reviews = protocol.inputs.scored(domain, "test")
    answers = _answers(model, reviews)[1].tolist() if reviews else []
    for review, label, predicted in zip(reviews, classes_of(reviews).tolist(), answers, strict=True):
        yield {"domain": domain, "row": review.row, "label": label, "predicted": predicted}


@lru_cache(maxsize=1)
def _corpus_reader(corpus: CorpusFolder, sha256: str) -> Any:
    """A worker reads each domain once for all its jobs. The checksum keeps a long-lived one from serving old text."""

    @cache
    def reviews(domain: str) -> list[tuple[int, Review]]:
        return list(corpus.reviews(domain))

    return reviews
