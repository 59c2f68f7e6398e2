"""Long work, one piece at a time, each in a process of its own so that requests go on meanwhile."""

import json
import os
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from lifesent.errors import LifesentError
from lifesent.web import limits
from lifesent.web.faults import Fault

_REMEMBERED = 100
_DIED = Fault(
    code="job_died", message="The work stopped suddenly, perhaps for lack of memory. Nothing is left half done."
)


class Progress(BaseModel):
    """One step of a job."""

    doing: str
    done: int = 0
    total: int | None = None
    unit: str = ""


class Job(BaseModel):
    """All of its change is kept, or none. Jobs are forgotten at a restart, and what they stored is not."""

    id: str
    task: str
    arguments: dict[str, Any]
    title: str
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    progress: Progress | None = None
    summary: str | None = None
    result: dict[str, Any] | None = None
    warnings: list[Fault] = []
    error: Fault | None = None

    @property
    def is_over(self) -> bool:
        return self.state not in ("waiting", "running")


class Jobs:
    """Threads may share it. A job is replaced and never altered, so a reader sees a whole state."""

    def __init__(self, folder: Path, after_each: Callable[[], None]) -> None:
        self._folder, self._after_each = folder, after_each
        self._jobs: dict[str, Job] = {}
        self._processes: dict[str, subprocess.Popen[str]] = {}
        self._lock = threading.RLock()
        self._queue = ThreadPoolExecutor(1)

    def start(self, task: str, title: str, **arguments: Any) -> Job:
        """Queue one of `tasks.TASKS`. If the very same is under way, as after a double click, that one is given."""
        with self._lock:
            unfinished = self.unfinished()
            for job in unfinished:
                if (job.task, job.arguments) == (task, arguments):
                    return job
            if len(unfinished) >= limits.WAITING_JOBS:
                problem = f"{limits.WAITING_JOBS} jobs are waiting already. Let some finish, or cancel them."
                raise LifesentError(problem, code="too_many_waiting")
            job = Job(id=secrets.token_hex(8), task=task, arguments=arguments, title=title)
            self._jobs = {one.id: one for one in [*self.all()[-_REMEMBERED:], *unfinished, job]}
            self._queue.submit(self._run, job.id)
            return job

    def all(self) -> list[Job]:
        """The oldest first."""
        with self._lock:
            return list(self._jobs.values())

    def unfinished(self) -> list[Job]:
        return [job for job in self.all() if not job.is_over]

    def find(self, wanted: str) -> Job:
        if job := self._jobs.get(wanted):
            return job
        raise LifesentError("There is no such job. The app may have been restarted since.", code="no_job")

    def cancel(self, wanted: str) -> Job:
        """One that is storing its change already goes on, and ends as done."""
        with self._lock:
            if self.find(wanted).state == "waiting":
                self._update(wanted, state="cancelled")
            elif (process := self._processes.get(wanted)) and process.stdin:
                process.stdin.close()
            return self.find(wanted)

    def cancel_all(self) -> None:
        for job in self.unfinished():
            self.cancel(job.id)

    def _run(self, wanted: str) -> None:
        ending: dict[str, Any] = {"state": "failed", "error": _DIED}
        # As when the system has no room for another process.
        with suppress(OSError):
            with self._lock:
                if (job := self.find(wanted)).is_over:
                    return
                process = self._processes[wanted] = self._start_worker(job)
                self._update(wanted, state="running")
            with process:
                for news in map(json.loads, process.stdout or ()):
                    if "state" in news:
                        ending = news
                    else:
                        self._update(wanted, **news)
        self._after_each()
        self._processes.pop(wanted, None)
        self._update(wanted, progress=None, **ending)

    def _start_worker(self, job: Job) -> subprocess.Popen[str]:
        """It imports from where this process does. Closing its input stops it, so it cannot outlive this one."""
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lifesent.web.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        print(json.dumps([str(self._folder), job.task, job.arguments]), file=process.stdin, flush=True)
        return process

    def _update(self, wanted: str, **changes: Any) -> None:
        with self._lock:
            self._jobs[wanted] = Job(**dict(self._jobs[wanted]) | changes)
