import time
from contextlib import ExitStack
from contextvars import copy_context

from lifesent.compute import parallel
from lifesent.compute.gpus import assigned_gpu, seat_on_one_of


def test_jobs_spread_over_the_gpus_and_then_wait_for_a_seat(monkeypatch):
    jobs = [(copy_context(), ExitStack()) for _ in range(5)]
    # The second job ends while the last one waits.
    monkeypatch.setattr(time, "sleep", lambda _: jobs[1][0].run(jobs[1][1].close))
    taken = []
    for context, held in jobs:
        context.run(held.enter_context, seat_on_one_of([0, 3], seats_per_gpu=2))
        taken.append(context[assigned_gpu])
    for context, held in jobs:
        context.run(held.close)
    assert taken == [0, 3, 0, 3, 3]


def test_no_more_workers_start_than_the_gpus_can_seat(monkeypatch):
    started = []
    monkeypatch.setenv("LIFESENT_WORKERS", "16")
    monkeypatch.setattr(parallel, "_in_processes", lambda jobs, processes: started.append(processes) or [])
    for gpus in (0, 1, 3):
        parallel.run_jobs([print] * 20, parallel.ComputeSettings(), "jobs", gpus=gpus)
    assert started == [16, 2, 6]
