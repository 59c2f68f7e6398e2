"""A stream of records, scored a batch at a time."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from lifesent.cli.parts.console import progress, tell, warn
from lifesent.config import suggest
from lifesent.corpus.readers.reviews import Record, ReviewFile
from lifesent.corpus.readers.table import listing
from lifesent.corpus.review import Review
from lifesent.methods.contract import Method, log_odds
from lifesent.methods.linear.lifelong import features
from lifesent.methods.linear.lifelong.ledger import UNSEEN
from lifesent.methods.linear.lifelong.method import LifelongLinear
from lifesent.saved import DEFAULT_DOMAIN, LABEL_NAMES, PACKAGED, open_model
from lifesent.text.vocabulary import UNKNOWN, Vocabulary

EMPTY, UNSURE, UNKNOWN_WORDS = "empty text", "unsure", "mostly unknown words"
UNSURE_LOG_ODDS = 0.85
"""The distance from the threshold within which a review is unsure: 0.3 to 0.7 around 0.5."""
LEAST_KNOWN_SHARE = 0.6
DECIMALS = 6
_BATCH_ROWS, _BATCH_CHARACTERS = 1000, 100_000


class Verdict(NamedTuple):
    """A review without text has only a note."""

    sentiment: str | None
    p_positive: float | None
    note: str


class Batch(NamedTuple):
    records: list[Record]
    verdicts: list[Verdict]


@dataclass(frozen=True)
class Scorer:
    model: Method[Any]
    domain: str | None
    threshold: float

    @classmethod
    def chosen(cls, arguments: Namespace, file: ReviewFile | None = None) -> Self:
        model, domain = open_model(arguments.model or PACKAGED).model, arguments.domain
        if isinstance(model, LifelongLinear):
            taught = list(model.ledgers_)
            if domain and domain not in model.reviews_:
                remedy = suggest(domain, taught) if taught else ""
                warn(f"the model has not learned {domain!r}, so it uses what all domains share. {remedy}".strip())
            elif taught and DEFAULT_DOMAIN not in taught and not (domain or (file and file.layout.domain_column)):
                tell(f"`--domain NAME` also uses what is special to one of {listing(taught)}.")
        return cls(model, domain, model.threshold_ if arguments.threshold is None else arguments.threshold)

    def domain_of(self, record: Record) -> str:
        return self.domain or record.domain or DEFAULT_DOMAIN

    def batches(self, records: Iterable[Record]) -> Iterator[Batch]:
        for batch in batched(progress(records, "Scoring")):
            yield Batch(batch, self.verdicts(batch))

    def verdicts(self, records: Sequence[Record]) -> list[Verdict]:
        verdicts = [Verdict(None, None, EMPTY)] * len(records)
        places = [place for place, record in enumerate(records) if record.text]
        if not places:
            return verdicts
        reviews = self._reviews([records[place] for place in places])
        # Rounded first, so that the label agrees with the figure that is shown.
        p_positive = self.model.predict_proba(reviews).astype(np.float64).round(DECIMALS)
        notes = np.where(self.margins(p_positive) < UNSURE_LOG_ODDS, UNSURE, "")
        notes = np.where(self._known_shares(reviews) < LEAST_KNOWN_SHARE, UNKNOWN_WORDS, notes)
        for place, p, note in zip(places, p_positive.tolist(), notes.tolist(), strict=True):
            verdicts[place] = Verdict(LABEL_NAMES[p >= self.threshold], p, note)
        return verdicts

    def margins(self, p_positive: np.ndarray) -> np.ndarray:
        return np.abs(log_odds(p_positive) - log_odds(np.array(self.threshold)))

    def already_learned(self, records: Sequence[Record]) -> np.ndarray:
        """Which of these texts a user has taught the model, in any domain."""
        learned = np.zeros(len(records), dtype=bool)
        if isinstance(self.model, LifelongLinear) and self.model.ledgers_:
            prints = features.fingerprints([record.text for record in records])
            for ledger in self.model.ledgers_.values():
                learned |= ledger.labels(prints) != UNSEEN
        return learned

    def _reviews(self, records: Sequence[Record]) -> list[Review]:
        read = zip(records, self.model.read([record.text for record in records]), strict=True)
        return [Review(self.domain_of(record), record.row, record.text, review.sentences) for record, review in read]

    def _known_shares(self, reviews: Sequence[Review]) -> np.ndarray:
        if isinstance(self.model, LifelongLinear):
            return self.model.known_share([review.text for review in reviews])
        if isinstance(vocabulary := getattr(self.model, "vocabulary_", None), Vocabulary):
            ids = [vocabulary.ids(filter(str.isalpha, review.tokens)) for review in reviews]
            return np.array([np.count_nonzero(words != UNKNOWN) / max(len(words), 1) for words in ids])
        return np.ones(len(reviews))


def batched(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch, characters = [], 0
    for record in records:
        batch.append(record)
        characters += len(record.text)
        if len(batch) == _BATCH_ROWS or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
