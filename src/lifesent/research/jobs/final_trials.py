"""The jobs of a run with `scored: final`: one pass through the domains a seed, and its last model scored on all."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lifesent.corpus.splits import Part
from lifesent.research.jobs.trials import Trial, step_rows
from lifesent.research.protocol import Model, Protocol, domain_order
from lifesent.research.runs import (
    FINAL_MODEL,
    FULL_BUDGET,
    KEPT_FILE,
    MODELS_FOLDER,
    PREDICTIONS_FILE,
    TRANSFER_FILE,
    UNNAMED_FILE,
)
from lifesent.storage.atomic import write_json
from lifesent.storage.memo import filling


def train_through(trial: Trial, number: int | None, entry: Path) -> None:
    """Learn the seed's order. Given its `number` among the run's `orders`, also predict after each domain."""
    protocol = trial.protocol()
    order = domain_order(protocol.inputs.domains, trial.seed)
    steps: list[dict[str, Any]] = []
    for step, model in enumerate(protocol.sequence(order)):
        if number is not None:
            # No measure of transfer looks further ahead than the next domain.
            for position, domain in enumerate(order[: step + 2]):
                reviews = protocol.inputs.part(domain, "test")
                steps += step_rows(reviews, model.predict(reviews), number, step, position)
    parts: tuple[Part, ...] = ("test",) if trial.run.labels_per_domain else ("test", "validation")
    with filling(entry) as folder:
        predictions = trial.predictions(protocol, model, protocol.inputs.domains, FULL_BUDGET, parts)
        pq.write_table(predictions, folder / PREDICTIONS_FILE)
        if steps:
            pq.write_table(pa.Table.from_pylist(steps), folder / TRANSFER_FILE)
        if trial.keeps_models:
            model.save(folder / MODELS_FOLDER / FINAL_MODEL)
            kept = protocol.kept_of(order)
            write_json(folder / KEPT_FILE, {"reviews": len(kept), "bytes": sum(len(one.text.encode()) for one in kept)})
            pq.write_table(_without_domain(protocol, model, predictions), folder / UNNAMED_FILE)


def train_each_alone(trial: Trial, seeds: Sequence[int], entry: Path) -> None:
    """The baseline of forward transfer. It does not depend on the order, so these seeds' orders share one."""
    protocol = trial.protocol()
    orders = [domain_order(protocol.inputs.domains, seed) for seed in seeds]
    rows: list[dict[str, Any]] = []
    for domain in protocol.inputs.domains:
        reviews = protocol.inputs.part(domain, "test")
        predicted = protocol.alone(domain).predict(reviews)
        for number, order in enumerate(orders):
            rows += step_rows(reviews, predicted, number, -1, order.index(domain))
    with filling(entry) as folder:
        pq.write_table(pa.Table.from_pylist(rows), folder / TRANSFER_FILE)


def _without_domain(protocol: Protocol, model: Model, predictions: pa.Table) -> pa.Table:
    """Whether a model needs the domain's name is found by trying it, so that no method has to say."""
    reviews = [review for domain in protocol.inputs.domains for review in protocol.inputs.part(domain, "test")]
    p_positive = model.predict_proba([replace(review, domain="") for review in reviews])
    named = predictions.slice(0, len(reviews))
    # A network's last digits depend on its batch, which now has no validation reviews.
    changed = pa.array(~np.isclose(p_positive, named["p_positive"].to_numpy(), rtol=0, atol=1e-4))
    unnamed = named.select(["domain", "row", "label"]).append_column("changed", changed)
    return unnamed.append_column("predicted", pa.array(model.decide(p_positive)))
