"""Common English words that two encoders take for much the same. `recipes/word_meanings.py` makes the table."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from lifesent.topics.stems import wanted_stems

TABLE = Path(__file__).with_name("thesaurus.txt")


def are_alike(first: str, second: str) -> bool:
    """Whether two stems are alike, as "not clean" and "dirty" are."""
    return second in _neighbours().get(first, ())


@cache
def _neighbours() -> dict[str, set[str]]:
    neighbours = defaultdict(set)
    for line in TABLE.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            first, *others = (min(wanted_stems(phrase.split())) for phrase in line.split(", "))
            neighbours[first].update(others)
            for other in others:
                neighbours[other].add(first)
    return neighbours
