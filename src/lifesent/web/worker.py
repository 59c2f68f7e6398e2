"""The process of one job. It reads its task as a line of JSON, and writes each change to the job as another."""

import _thread
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from pathlib import Path
from typing import Any, TypeVar

from lifesent.analysis.listener import Listener
from lifesent.web.faults import as_fault, fault_of

T = TypeVar("T")
_SECONDS_BETWEEN_COUNTS = 0.2


class Reporter(Listener):
    """Passes progress and warnings on to the server, and gives up when asked, unless it is too late."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._can_stop = folder, True
        self._warnings: list[dict[str, Any]] = []

    def word(self, message: str) -> str:
        return as_fault(message, self._folder).message

    def tell(self, message: str) -> None:
        self.send(progress={"doing": self.word(message)})

    def announce(self, message: str) -> None:
        # Progress is gone in a moment, and a warning stays.
        self.tell(message)
        self.warn(message)

    def warn(self, message: str) -> None:
        self._warnings.append(as_fault(message, self._folder, "warning").model_dump(mode="json"))
        self.send(warnings=self._warnings)

    def progress(self, items: Iterable[T], doing: str, unit: str = "reviews", total: int | None = None) -> Iterator[T]:
        due, total = 0.0, len(items) if isinstance(items, Sized) else total
        for done, item in enumerate(items):
            if time.monotonic() >= due:
                self.send(progress={"doing": doing, "done": done, "total": total, "unit": unit})
                due = time.monotonic() + _SECONDS_BETWEEN_COUNTS
            yield item
        self.send(progress={"doing": "Working"})

    def committing(self) -> None:
        self._can_stop = False

    def on_interrupt(self, *_: object) -> None:
        if self._can_stop:
            self._can_stop = False
            raise KeyboardInterrupt

    def send(self, **news: Any) -> None:
        try:
            os.write(sys.stdout.fileno(), f"{json.dumps(news)}\n".encode())
        except BrokenPipeError:
            self.on_interrupt()


def main() -> None:
    folder, task, arguments = json.loads(sys.stdin.readline())
    reporter = Reporter(Path(folder))
    try:
        signal.signal(signal.SIGINT, reporter.on_interrupt)
        threading.Thread(target=_interrupt_at_end_of, args=[_take_input()], daemon=True).start()
        # Imported here, so that a job can be cancelled while the library loads.
        from lifesent.web.tasks import TASKS

        summary, result = TASKS[task](Path(folder), reporter, **arguments)
        reporter.committing()
        ending = {"state": "done", "summary": summary, "result": result}
    except KeyboardInterrupt:
        ending = {"state": "cancelled"}
    except Exception as error:
        reporter.committing()
        ending = {"state": "failed", "error": fault_of(error, Path(folder)).model_dump(mode="json")}
    reporter.send(**ending)


def _take_input() -> int:
    """The server's pipe, under a descriptor that no library knows of. Standard input is left empty.

    SciPy's libraries look at standard input as they load, and on Windows that waits for any read of it to end.
    """
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    return pipe


def _interrupt_at_end_of(pipe: int) -> None:
    os.read(pipe, 1)
    _thread.interrupt_main()


if __name__ == "__main__":
    main()
