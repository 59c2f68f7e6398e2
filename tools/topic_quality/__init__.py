"""The parts of ./run report-quality that score topics."""

from pathlib import Path

from lifesent.research.corpora.pins import pinned
from lifesent.storage.fetching import fetch


def fetched(name: str) -> Path:
    """A pinned file, by its path in the mirror."""
    folder, _, file = name.rpartition("/")
    return fetch(pinned(folder)[file])
