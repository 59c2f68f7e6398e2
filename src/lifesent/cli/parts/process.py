"""What the command needs of its process: a quick start, three open streams, and a tidy end."""

import atexit
import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STOPPING_SIGNALS = ("SIGTERM", "SIGHUP")


class Terminated(BaseException):
    """Like KeyboardInterrupt, for the signals that would otherwise end the process on the spot."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def tune() -> None:
    """Set Python up for a short run. Each of these steps saves about a tenth of its time."""
    # Looking for plugins reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # The linear model has no large matrix product, so further threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python would search for garbage after every 700 new objects, and search all of them as it exits.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # A thread that comes back from NumPy would wait 5 ms for its turn, which is longer than most such calls.
    sys.setswitchinterval(0.0005)


def replace_closed_streams() -> None:
    """Open the null device for each closed standard stream, or the next file opened would take its number."""
    # Standard output is opened for reading, so that a result printed there fails and is not lost in silence.
    streams = (("stdin", os.O_RDONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w"))
    for name, access, mode in streams:
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Raise `Terminated` on a signal to stop, so that temporary files, which hold review text, are removed."""
    numbers = [getattr(signal, name) for name in _STOPPING_SIGNALS if hasattr(signal, name)]
    # One that is ignored, as under nohup, stays so. Only the main thread may set handlers.
    is_main = threading.current_thread() is threading.main_thread()
    handled = [number for number in numbers if is_main and signal.getsignal(number) == signal.SIG_DFL]

    def stop(number: int, _frame: object) -> None:
        for other in handled:
            signal.signal(other, signal.SIG_IGN)  # A second signal must not cut the tidying short.
        raise Terminated(number)

    for number in handled:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def abandon_output() -> None:
    """Drop unwritten output, or Python would complain again of a closed pipe or a full disk as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
