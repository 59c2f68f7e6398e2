"""Independent jobs, in this process, in local processes or on a Dask cluster."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from typing import Any, TypeVar

from lifesent.config import Config, Count
from lifesent.errors import LifesentError, require_extra

Job = Callable[[], Any]
AnswerT = TypeVar("AnswerT")
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_CONNECT_SECONDS = 10


class ComputeSettings(Config):
    """Where jobs run. No result depends on it."""

    workers: Count | None = None
    """Cores to use; by default LIFESENT_WORKERS, or all."""
    scheduler: str | None = None
    """The address of a Dask scheduler whose workers see the project's folder at the same path."""
    jobs_per_card: Count = 2
    """How many jobs may train on one GPU at a time."""

    @property
    def cores(self) -> int:
        configured = os.environ.get("LIFESENT_WORKERS")
        if configured and not (configured.isdecimal() and int(configured)):
            raise LifesentError(f"LIFESENT_WORKERS is {configured!r}. Set it to a number of cores, or unset it.")
        available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return int(configured) if configured else self.workers or available


def run_jobs(
    jobs: Sequence[Job], compute: ComputeSettings, label: str, *, threads: int = 1, gpus: int = 0, small: bool = False
) -> None:
    """Run jobs that write their own results, use `threads` threads each, and share `gpus` GPUs.

    `small` work stays in this process, as starting another would take longer than the work.
    """
    from tqdm import tqdm

    processes = 1 if small else min(len(jobs), compute.cores // threads)
    if gpus:
        processes = min(processes, gpus * compute.jobs_per_card)
    if jobs and compute.scheduler:
        finished = _on_cluster(jobs, compute.scheduler)
    else:
        finished = _in_processes(jobs, processes) if processes > 1 else map(_run, jobs)
    for _ in tqdm(finished, label, total=len(jobs), unit="job", leave=False, disable=None):
        pass


def ask_a_worker(question: Callable[[], AnswerT], compute: ComputeSettings) -> AnswerT:
    """Call `question` where jobs run, as a cluster's machines may differ from this one."""
    (answer,) = _on_cluster([question], compute.scheduler) if compute.scheduler else [_run(question)]
    return answer


def shows_progress() -> bool:
    """Whether a job may draw its own progress bar: several processes would draw over each other."""
    return sys.stderr.isatty() and multiprocessing.parent_process() is None


def _run(job: Job) -> Any:
    from threadpoolctl import threadpool_limits

    # One BLAS thread a job keeps sums in one order, so results do not depend on the number of workers.
    with _one_thread_by_default(), threadpool_limits(1):
        return job()


@contextmanager
def _one_thread_by_default() -> Iterator[None]:
    """Limit threads through the environment, since `threadpool_limits` misses libraries not yet loaded."""
    earlier = {name: os.environ[name] for name in _THREAD_VARIABLES if name in os.environ}
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    try:
        yield
    finally:
        for name in _THREAD_VARIABLES:
            os.environ.pop(name, None)
        os.environ.update(earlier)


def _in_processes(jobs: Sequence[Job], processes: int) -> Iterator[None]:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(processes, context, initializer=_exit_with_parent) as pool:
        futures = [pool.submit(_run, job) for job in jobs]
        try:
            for future in as_completed(futures):
                yield future.result()
        finally:
            pool.shutdown(cancel_futures=True)


def _exit_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _on_cluster(jobs: Sequence[Job], scheduler: str) -> Iterator[Any]:
    require_extra("cluster", "distributed")
    import distributed

    try:
        client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise LifesentError(
            f"No Dask scheduler answers at {scheduler} ({error}). Start one, or set compute.scheduler to null."
        ) from None
    with client:
        # PyTorch's random state belongs to a process, so two jobs must not share one.
        if any(count > 1 for count in client.nthreads().values()):
            raise LifesentError(f"The workers of {scheduler} run several threads. Start each with one thread.")
        for future in distributed.as_completed([client.submit(_run, job, pure=False) for job in jobs]):
            yield future.result()
