"""Train one run: split it into jobs, do those that the memo lacks, and gather their results."""

import logging
import shutil
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lifesent.compute.gpus import seat_on_one_of
from lifesent.compute.parallel import ComputeSettings, Job, ask_a_worker, run_jobs
from lifesent.config import Config
from lifesent.errors import LifesentError
from lifesent.methods.contract import Method
from lifesent.research import runs
from lifesent.research.build_layout import BuildLayout
from lifesent.research.jobs.trace import code_used, data_used, models_used
from lifesent.research.jobs.trials import Trial
from lifesent.research.protocol import domain_order
from lifesent.research.runs import Run, replicate_seed
from lifesent.storage.atomic import write_json
from lifesent.storage.cache import Memo, open_memo
from lifesent.storage.checksums import hash_path, hash_value
from lifesent.text.tokenizer import Tokenizer

logger = logging.getLogger(__name__)


def train_run(
    layout: BuildLayout, name: str, run: Run, settings: Config, tokenizer: Tokenizer, compute: ComputeSettings
) -> None:
    """`run` must name its folds and seeds."""
    assert run.folds and run.seeds
    models = models_used(run.method, settings)
    code = code_used(models)
    corpus_sha256 = hash_path(layout.prepared.path)
    trials = list(product(run.folds, run.seeds))
    # A sequential method's targets share their past, so its trials are cut only as far as idle cores require.
    shares_past = models[0].sequential and run.is_lifelong
    groups = max(1, compute.cores // len(trials)) if shares_past or not models[0].uses_vectors else None
    gpus = ask_a_worker(partial(_gpus, models), compute)
    bfloat16 = ask_a_worker(models[0].trains_in_bfloat16, compute)
    hardware = [sorted(set(gpus.values())), bfloat16]
    entries, jobs = [], []
    with open_memo("train") as memo, open_memo("checkpoints") as checkpoints:
        for index, (fold, seed) in enumerate(trials):
            trial = Trial(
                run=run,
                settings=settings.model_dump(),
                tokenizer=tokenizer,
                fold=fold,
                seed=seed,
                keeps_models=index == 0,
                layout=layout,
                corpus_sha256=corpus_sha256,
                uses_knowledge=any(model.uses_knowledge for model in models),
                uses_vectors=any(model.uses_vectors for model in models),
                checkpoints=checkpoints.root,
            )
            key = partial(_key, trial, hash_value(code), hardware, data_used(layout, run, models, fold))
            if run.scored == "final":
                pieces, missing = _plan_final(
                    trial, memo, key(), run.seeds[: run.orders] if fold == run.folds[0] else []
                )
            else:
                pieces, missing = _plan(trial, memo, key, groups, orders=run.orders if index == 0 else 0)
            entries += pieces
            jobs += [partial(_run_seated, job, models, compute.jobs_per_card) for job in missing]
        reused = sum(entry.exists() for entry in entries)
        threads = getattr(settings, "threads", 1)
        run_jobs(jobs, compute, name, threads=threads, gpus=len(gpus), small=layout.prepared.is_small)
        logger.info("Pieces of %s: %d computed, %d reused", name, len(entries) - reused, reused)
        _gather(entries, layout.run(name))
    description = {
        **run.model_dump(include={"method", "setting", "folds", "seeds", "past_domains", "unlabelled_from"}),
        **run.model_dump(include={"scored", "labels_per_domain", "replay_reviews"}),
        "settings": settings.model_dump(),
        "extra_text": models[0].uses_extra_text(settings),
        "trained_in_bfloat16": bfloat16,
        "code_sha256": hash_value(code["files"]),
        "versions": code["versions"],
    }
    write_json(layout.run(name) / runs.RUN_FILE, description)


def _gpus(models: Sequence[Method[Any]]) -> dict[int, str]:
    return {gpu: name for model in models for gpu, name in model.gpus().items()}


def _run_seated(job: Job, models: Sequence[Method[Any]], jobs_per_card: int) -> None:
    gpus = list(_gpus(models))
    with seat_on_one_of(gpus, jobs_per_card) if gpus else nullcontext():
        job()


def _key(trial: Trial, code_sha256: str, hardware: list[Any], data: dict[str, Any], target: str | None = None) -> str:
    """All that decides a piece of the trial. For a lone domain, that is nothing of the other domains."""
    run = trial.run.model_dump(exclude={"folds", "seeds", "orders", "overrides"})
    tokenizer = trial.tokenizer.model_dump()
    described = [run, trial.settings, tokenizer, trial.fold, trial.seed, trial.keeps_models, hardware]
    if target is not None and trial.run.sees_one_domain:
        return hash_value([described, code_sha256, hash_path(trial.layout.prepared.file(target)), data[target]])
    return hash_value([described, code_sha256, trial.corpus_sha256, data])


def _plan(
    trial: Trial, memo: Memo, key: Callable[..., str], groups: int | None, orders: int
) -> tuple[list[Path], list[Job]]:
    """A trial's memo entries, and the jobs that fill the missing ones. Without `groups`, each target is a job."""
    singles = {memo.entry(key(), "order", number): partial(trial.train_in_order, number) for number in range(orders)}
    pooled = trial.run.setting == "pooled"
    if pooled:
        singles[memo.entry(key(), "pooled")] = partial(trial.train_pooled)
    jobs: list[Job] = [partial(job, entry) for entry, job in singles.items() if not entry.exists()]
    domains = [] if pooled and len(trial.run.budgets) == 1 else trial.layout.prepared.domains
    targets = {domain: memo.entry(key(domain), "target", domain) for domain in domains}
    order = domain_order(domains, replicate_seed(trial.fold, trial.seed))
    missing = [domain for domain in order if not targets[domain].exists()]
    for group in np.array_split(np.arange(len(missing)), groups or len(missing) or 1):
        if len(group):
            jobs.append(partial(trial.train_targets, {missing[index]: targets[missing[index]] for index in group}))
    return [*singles, *targets.values()], jobs


def _plan_final(trial: Trial, memo: Memo, key: str, ordered: Sequence[int]) -> tuple[list[Path], list[Job]]:
    """As `_plan`, for `scored: final`. `ordered` holds the seeds whose every step is scored."""
    number = ordered.index(trial.seed) if trial.seed in ordered else None
    pieces = {memo.entry(key, "final", number): partial(trial.train_through, number)}
    if number == 0:
        pieces[memo.entry(key, "alone", ordered)] = partial(trial.train_each_alone, ordered)
    return list(pieces), [partial(job, entry) for entry, job in pieces.items() if not entry.exists()]


def _gather(entries: Sequence[Path], folder: Path) -> None:
    if not all(entry.is_dir() for entry in entries):
        raise LifesentError(f"The workers' results are not in {entries[0].parent}. They must share this folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name in (runs.PREDICTIONS_FILE, runs.TRANSFER_FILE):
        if tables := [pq.ParquetFile(entry / name).read() for entry in entries if (entry / name).exists()]:
            pq.write_table(pa.concat_tables(tables).combine_chunks(), folder / name, compression="zstd")
    for entry, name in product(entries, (runs.KEPT_FILE, runs.UNNAMED_FILE)):
        if (entry / name).exists():
            shutil.copy(entry / name, folder)
    for entry in entries:
        if (entry / runs.MODELS_FOLDER).exists():
            shutil.copytree(entry / runs.MODELS_FOLDER, folder / runs.MODELS_FOLDER, dirs_exist_ok=True)
