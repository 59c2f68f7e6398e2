"""A BLAN epoch beside `nn.GRU` with packed random batches and the sgemm rate, and a whole fit of `blan-plus`."""

from dataclasses import replace
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from benchmarks.common import CORES, Figures, amazon20, best_seconds, random_vectors
from lifesent.corpus.review import Review, labels_of
from lifesent.methods.contract import Task
from lifesent.methods.neural.blan import Blan, BlanSettings
from lifesent.methods.neural.networks import layers
from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.devices import running
from lifesent.methods.neural.networks.optimiser import Optimiser
from lifesent.methods.neural.networks.training import run_epoch
from lifesent.methods.table import create

REVIEWS = {64: 1024, 300: 256}


def measure() -> Figures:
    train = amazon20("train")
    shuffled = [train[index] for index in np.random.default_rng(0).permutation(len(train))]
    return {
        "blan_epoch": {f"hidden_{size}": _epoch(shuffled[:count], size) for size, count in REVIEWS.items()},
        "blan_plus_fold": _fold(train),
    }


def _fold(train: list[Review]) -> Figures:
    """Pooled `blan-plus` for four epochs, with no early stop, on one thread."""
    model = create("blan-plus", {"epochs": 4, "patience": 4, "device": "cpu"})
    task = Task(train, amazon20("validation"), vectors=random_vectors(train))
    return {"minutes": best_seconds({"fit": lambda: model.fit(task)}, repeats=1)["fit"] / 60}


def _epoch(reviews: list[Review], hidden: int) -> Figures:
    settings = BlanSettings(hidden=hidden, threads=CORES, device="cpu")
    model = Blan(settings)
    model.prepare(Task(reviews, vectors=random_vectors(reviews)))
    network = model.build()
    examples = replace(model.encode(reviews), reviews={"targets": labels_of(reviews), "weights": np.ones(len(reviews))})
    with running(settings) as device:
        grouped = [Batch(examples.take(group), device) for group in examples.training_groups(settings.batch_size, 0)]
        random = [Batch(examples.take(group), device) for group in np.arange(len(reviews)).reshape(len(grouped), -1)]
        optimiser = Optimiser(network, settings, planned_steps=1)

        def plain() -> None:
            with patch.object(layers, "HAS_COMPILER", False):
                run_epoch(network, random, optimiser)

        with _MatmulCounter() as counter:
            run_epoch(network, grouped, optimiser)
        square = torch.randn(2048, 2048)
        contenders = {"ours": lambda: run_epoch(network, grouped, optimiser), "plain": plain}
        seconds = best_seconds({**contenders, "sgemm": lambda: square @ square}, repeats=2)
    sgemm_rate = 2 * len(square) ** 3 / seconds["sgemm"]
    return {
        "tokens_per_second": len(examples.text.ids) / seconds["ours"],
        "over_nn_gru": seconds["plain"] / seconds["ours"],
        "share_of_sgemm": counter.operations / seconds["ours"] / sgemm_rate,
    }


class _MatmulCounter(TorchDispatchMode):
    operations = 0

    def __torch_dispatch__(self, function: Any, types: Any, arguments: Any = (), options: Any = None) -> Any:
        if function.overloadpacket.__name__ in ("mm", "addmm", "addmm_"):
            self.operations += 2 * arguments[-2].numel() * arguments[-1].shape[1]
        return function(*arguments, **(options or {}))
