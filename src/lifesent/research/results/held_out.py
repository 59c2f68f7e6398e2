"""The reviews on which runs are scored, and checksums that tell one corpus and split from another."""

import hashlib
import json

import numpy as np
import pandas as pd

from lifesent.corpus.review import NEUTRAL
from lifesent.corpus.splits import UNUSED, Part, tenths_in
from lifesent.corpus.tables import CorpusFolder


class HeldOut:
    def __init__(self, corpus: CorpusFolder) -> None:
        self.domains = corpus.domains
        self._classes = {domain: classes_in(corpus, domain).dropna().to_numpy(int).T for domain in self.domains}
        # Of the values and not the files, which also hold tokens and differ between versions of Arrow.
        self.checksums = {
            "corpus": _checksum(corpus, ["row", "text", "aspect", "label", "is_neutral"]),
            "split": _checksum(corpus, ["row", "tenth"]),
        }

    def reviews(self, fold: int, part: Part) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """The sorted rows and their labels, for each domain that has any."""
        found = {}
        for domain, (rows, tenths, labels) in self._classes.items():
            if (is_in := np.isin(tenths, tenths_in(part, fold))).any():
                found[domain] = rows[is_in], labels[is_in].astype(np.int8)
        return found


def classes_in(corpus: CorpusFolder, domain: str) -> pd.DataFrame:
    """The `row`, `tenth` and `label` of the reviews in use. A label can be NEUTRAL, or NaN if there is none."""
    table = pd.read_parquet(corpus.file(domain), columns=["row", "tenth", "label", "is_neutral"])
    table["label"] = table["label"].mask(table.pop("is_neutral"), NEUTRAL)
    return table[table["tenth"] != UNUSED].sort_values("row")


def _checksum(corpus: CorpusFolder, columns: list[str]) -> str:
    digest = hashlib.sha256()
    for domain in corpus.domains:
        digest.update(json.dumps(domain).encode())
        for batch in corpus.batches(domain, columns):
            digest.update(json.dumps(batch.to_pydict()).encode())
    return digest.hexdigest()
