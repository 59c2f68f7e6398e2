"""A sample of a stream of texts that does not depend on their order."""

import heapq
from collections import Counter
from hashlib import blake2b

import numpy as np


class TextSample:
    """The `size` distinct texts with the lowest hashes, so that one file and its parts give the same sample."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._texts: dict[bytes, str] = {}
        self._copies: Counter[bytes] = Counter()
        self._too_high = b"\xff" * 9

    def add(self, text: str) -> None:
        """Offer a text, which may take the place of an earlier one."""
        rank = blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
        if rank <= self._too_high:
            self._texts[rank] = text
            self._copies[rank] += 1
            if len(self._texts) == 2 * self._size:
                self._texts = dict(heapq.nsmallest(self._size, self._texts.items()))
                self._too_high = max(self._texts)

    def counts(self) -> dict[str, int]:
        """How often each text came, in an order that is as good as random."""
        return {text: self._copies[rank] for rank, text in heapq.nsmallest(self._size, self._texts.items())}


def in_sample(hashes: np.ndarray, size: int) -> np.ndarray:
    """A mask of the texts that a `TextSample` would keep, given its hash of each as a 64-bit number."""
    ranks = hashes.view(np.uint64)
    in_order = np.sort(ranks)
    distinct = np.append(in_order[:1], in_order[1:][np.diff(in_order) > 0])
    return ranks <= distinct[:size].max(initial=0)
