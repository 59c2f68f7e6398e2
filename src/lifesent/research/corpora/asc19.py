"""PyContinual's 19 domains of sentences, each labelled for one of its aspects (Ke et al., NeurIPS 2021)."""

import json
from collections.abc import Iterator

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.research.corpora.pins import pinned
from lifesent.storage.fetching import fetch

_LABELS = {"-": NEGATIVE, "+": POSITIVE, "negative": NEGATIVE, "positive": POSITIVE, "neutral": None}


def read_asc19() -> Iterator[SourceReview]:
    """Rows count the records of a domain's train, dev and test files, in that order, from 1."""
    files = pinned("asc19")
    for domain in [name.removesuffix("/train.json") for name in files if name.endswith("/train.json")]:
        records = [
            (part, record)
            for part in ("train", "dev", "test")
            for record in json.loads(fetch(files[f"{domain}/{part}.json"]).read_bytes()).values()
        ]
        for row, (part, record) in enumerate(records, start=1):
            label = _LABELS[record["polarity"]]
            yield SourceReview(
                domain,
                row,
                record["sentence"].strip(),
                label,
                fixed_test=part == "test",
                aspect=record["term"].strip(),
                is_neutral=label is None,
            )
