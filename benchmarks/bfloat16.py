"""Carried BLAN at H = 300 on a few domains, with and without `cpu_bfloat16`: its time, its scores, and a profile."""

import time
from collections import Counter
from statistics import mean, stdev
from typing import Any
from unittest.mock import patch

import numpy as np
import torch

from benchmarks.common import Figures, amazon20, random_vectors
from lifesent.corpus.review import NEGATIVE, by_domain, labels_of
from lifesent.errors import LifesentError
from lifesent.evaluation.scores import confusion, f1_scores
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods.contract import Method, Task
from lifesent.methods.neural.networks import training
from lifesent.methods.table import create

DOMAINS, SEEDS, PROFILED_REVIEWS = 4, (0, 1, 2), 128
# Without class weights, so short a run might call no review negative.
SETTINGS = {"hidden": 300, "carry_weights": True, "tune_vectors": True, "epochs": 2, "class_weights": True}
_WORK = {
    "products": ("aten::mm", "aten::addmm", "aten::addmm_"),
    "copying_and_rounding": ("aten::copy_", "aten::fill_", "aten::cat"),
    "compiled_loops": ("_Scan", "_ScanBackward", "_Pool", "_PoolBackward"),
    "adam": ("aten::_fused_adam_",),
}


def measure() -> Figures:
    if not _blan(bfloat16=True).trains_in_bfloat16():
        raise LifesentError("This needs a processor with bfloat16 instructions.")
    train, validation = by_domain(amazon20("train")), by_domain(amazon20("validation"))
    knowledge, vectors = KnowledgeBase().learn(amazon20("train")), random_vectors(amazon20("train"))
    tasks = [Task(train[name], validation[name], knowledge=knowledge, vectors=vectors) for name in train][:DOMAINS]
    # The profile comes first, so that no timed run has to load the compiled loops.
    profile = _profile(Task(tasks[0].train[:PROFILED_REVIEWS], knowledge=knowledge, vectors=vectors))
    pairs = [[_run(_blan(bfloat16, seed), tasks) for bfloat16 in (False, True)] for seed in SEEDS]
    full, half = (_summary(runs) for runs in zip(*pairs, strict=True))
    speed_ups = {f"{what}_speed_up": full[f"{what}_seconds"] / half[f"{what}_seconds"] for what in ("epoch", "fit")}
    return {"bfloat16": {"off": full, "on": half, "profile": profile, **speed_ups}}


def _blan(bfloat16: bool, seed: int = 0) -> Method[Any]:
    return create("blan", {**SETTINGS, "cpu_bfloat16": bfloat16, "device": "cpu"}, seed)


def _run(model: Method[Any], tasks: list[Task]) -> Figures:
    """Processor time on one thread, and F1 on all validation reviews, each scored once its domain is learned."""
    run_epoch, epochs, fits, counts = training.run_epoch, [], [], np.zeros((2, 2), dtype=int)

    def timed_epoch(*arguments: Any) -> None:
        start = time.process_time()
        run_epoch(*arguments)
        epochs.append(time.process_time() - start)

    for task in tasks:
        start = time.process_time()
        with patch.object(training, "run_epoch", timed_epoch):
            model.fit(task)
        fits.append(time.process_time() - start)
        counts += confusion(labels_of(task.validation), model.predict(task.validation))
    return {"epoch_seconds": mean(epochs), "fit_seconds": mean(fits), "f1": float(f1_scores(counts)[NEGATIVE])}


def _summary(runs: tuple[Figures, ...]) -> Figures:
    f1 = [run["f1"] for run in runs]
    return {key: mean(run[key] for run in runs) for key in runs[0]} | {"f1_by_seed": f1, "f1_deviation": stdev(f1)}


def _profile(task: Task) -> Figures:
    """The share of PyTorch's time that each kind of work takes, in bfloat16."""
    model = _blan(bfloat16=True).fit(task)
    with torch.profiler.profile() as profiler:
        model.fit(task)
    spent = Counter({event.key: event.self_cpu_time_total for event in profiler.key_averages()})
    return {kind: sum(spent[name] for name in names) / spent.total() for kind, names in _WORK.items()}
