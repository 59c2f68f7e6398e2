"""Work on other cores, with the results in their first order."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 3
"""Reading and writing take one core, and cannot feed more than these."""
_WAITING_PER_THREAD = 2


def map_ahead(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, with a few items worked on in threads while the caller makes the next and uses the last."""
    stream = iter(items)
    first = list(islice(stream, 2))
    threads = _thread_count() if len(first) > 1 else 1
    if threads == 1:
        yield from map(work, chain(first, stream))
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    _release_memory()
    pool = ThreadPoolExecutor(threads)
    waiting: deque[Future[Result]] = deque()
    try:
        for item in chain(first, stream):
            waiting.append(pool.submit(work, item))
            if len(waiting) > _WAITING_PER_THREAD * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
        _release_memory()


def _release_memory() -> None:
    """glibc keeps what a thread has freed for that thread alone, so the others' work would come on top of it."""
    import ctypes

    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _thread_count() -> int:
    # Imported here, as a short run is spared the time.
    from lifesent.compute.parallel import ComputeSettings

    return min(ComputeSettings().cores, _MOST_THREADS)
