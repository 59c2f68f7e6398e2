"""Training jobs. Each reads the earlier stages' files and leaves one memo entry for every piece that it finishes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lifesent.corpus.review import Review, labels_of
from lifesent.corpus.splits import Part
from lifesent.corpus.tables import CorpusFolder
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods.table import create
from lifesent.research.build_layout import BuildLayout
from lifesent.research.fold_inputs import FoldInputs
from lifesent.research.protocol import Model, Protocol, domain_order
from lifesent.research.runs import FULL_BUDGET, MODELS_FOLDER, PREDICTIONS_FILE, TRANSFER_FILE, Run
from lifesent.storage.file_names import file_stem
from lifesent.storage.memo import filling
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
    """One run on one fold with one seed."""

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
        order = domain_order(protocol.inputs.domains, self.seed, number)
        tests = [protocol.inputs.part(domain, "test") for domain in order]

        def rows(model: Model, step: int, position: int) -> list[dict[str, Any]]:
            return step_rows(tests[position], model.predict(tests[position]), number, step, position)

        tested = [position for position, reviews in enumerate(tests) if reviews]
        found = [row for position in tested for row in rows(protocol.alone(order[position]), -1, position)]
        for step, model in enumerate(protocol.sequence(order)):
            found += [row for position in tested for row in rows(model, step, position)]
        with filling(entry) as folder:
            pq.write_table(pa.Table.from_pylist(found), folder / TRANSFER_FILE)

    def _record(
        self, protocol: Protocol, domains: Sequence[str], name: str, models: Iterable[tuple[str, Model]], entry: Path
    ) -> None:
        tables = []
        with filling(entry) as folder:
            for budget, model in models:
                tables.append(self.predictions(protocol, model, domains, budget, _HELD_OUT))
                if self.keeps_models and budget == FULL_BUDGET:
                    model.save(folder / MODELS_FOLDER / name)
            pq.write_table(pa.concat_tables(tables), folder / PREDICTIONS_FILE)

    def predictions(
        self, protocol: Protocol, model: Model, domains: Sequence[str], budget: str, parts: Sequence[Part]
    ) -> pa.Table:
        """Rows of PREDICTIONS_FILE, one part after the other."""
        held_out = {part: [one for name in domains for one in protocol.inputs.part(name, part)] for part in parts}
        reviews = [review for part in parts for review in held_out[part]]
        p_positive = model.predict_proba(reviews)
        columns = {
            "domain": [review.domain for review in reviews],
            "row": [review.row for review in reviews],
            "fold": np.full(len(reviews), self.fold),
            "seed": np.full(len(reviews), self.seed),
            "budget": [budget] * len(reviews),
            "part": [part for part in parts for _ in held_out[part]],
            "label": labels_of(reviews),
            "p_positive": p_positive.astype(np.float64).round(_DECIMALS),
            "predicted": model.decide(p_positive),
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
        inputs = FoldInputs(self.fold, domains, _corpus_reader(layout.prepared, self.corpus_sha256), knowledge, vectors)
        new_model = partial(create, self.run.method, self.settings, self.seed, self.tokenizer)
        return Protocol(self.run, inputs, self.seed, new_model, self.checkpoints)


def step_rows(
    reviews: Sequence[Review], predicted: np.ndarray, order: int, step: int, position: int
) -> list[dict[str, Any]]:
    """Rows of TRANSFER_FILE."""
    place = {"order": order, "step": step, "position": position}
    return [
        {**place, "domain": review.domain, "row": review.row, "label": review.label, "predicted": guess}
        for review, guess in zip(reviews, predicted.tolist(), strict=True)
    ]


@lru_cache(maxsize=1)
def _corpus_reader(corpus: CorpusFolder, sha256: str) -> Any:
    """A worker reads each domain once for all its jobs. The checksum keeps a long-lived one from serving old text."""

    @cache
    def reviews(domain: str) -> list[tuple[int, Review]]:
        return list(corpus.reviews(domain))

    return reviews
