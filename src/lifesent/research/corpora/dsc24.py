"""A tokenised, mostly balanced sample of SNAP's 24 categories (Ke, Liu, Wang and Shu, ECML-PKDD 2020)."""

from collections.abc import Collection, Iterator
from itertools import count

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.research.corpora.pins import pinned
from lifesent.research.corpora.sampling import draw
from lifesent.research.corpora.snap24 import SNAP24_NEGATIVE_RATES
from lifesent.storage.fetching import Resource, fetch

_LABELS = {"-1": NEGATIVE, "1": POSITIVE}
DSC10_DOMAINS = (
    "Kindle_Store",
    "Movies_and_TV",
    "Musical_Instruments",
    "Office_Products",
    "Patio_Lawn_and_Garden",
    "Pet_Supplies",
    "Sports_and_Outdoors",
    "Tools_and_Home_Improvement",
    "Toys_and_Games",
    "Video_Games",
)
"""Those of PyContinual's benchmark of document sentiment (Ke et al., NeurIPS 2021)."""


def read_dsc24() -> Iterator[SourceReview]:
    for _domain, reviews in _domains():
        yield from reviews


def read_dsc10() -> Iterator[SourceReview]:
    for _domain, reviews in _domains(DSC10_DOMAINS):
        yield from reviews


def read_dsc24_skewed(seed: int) -> Iterator[SourceReview]:
    """dsc24 with its negatives thinned to the rates of the BLAN paper's SNAP(24), in the test set and in the rest."""
    for domain, reviews in _domains():
        rate = SNAP24_NEGATIVE_RATES[domain]
        for fixed_test, name in ((False, "training"), (True, "test")):
            part = [review for review in reviews if review.fixed_test == fixed_test]
            positives = [review for review in part if review.label == POSITIVE]
            negatives = [review for review in part if review.label == NEGATIVE]
            wanted = round(len(positives) * rate / (100 - rate))
            kept = positives + draw(negatives, wanted, seed, f"{domain}, negative {name} rows")
            yield from sorted(kept, key=lambda review: review.row)


def _domains(only: Collection[str] = ()) -> Iterator[tuple[str, list[SourceReview]]]:
    """Each domain's reviews. Rows count the lines of its train, dev and test files, in that order, from 1."""
    files = pinned("dsc24")
    for domain in only or [name.removesuffix("_train.tsv") for name in files if name.endswith("_train.tsv")]:
        parts = {part: _read_file(files[f"{domain}_{part}.tsv"]) for part in ("train", "dev", "test")}
        training_texts = {text for text, _ in parts["train"]}
        rows = count(1)
        reviews = []
        for part, records in parts.items():
            for (text, label), row in zip(records, rows, strict=False):
                # Every negative row of the published dev files is a copy of a training row.
                if part != "dev" or text not in training_texts:
                    reviews.append(SourceReview(domain, row, text, label, fixed_test=part == "test"))
        yield domain, reviews


def _read_file(resource: Resource) -> list[tuple[str, int]]:
    with fetch(resource).open(encoding="utf-8", newline="\n") as file:
        records = (line.rsplit("\t", 1) for line in file)
        return [(text.strip(), _LABELS[label.strip()]) for text, label in records]
