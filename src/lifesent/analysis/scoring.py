"""A stream of records, scored a batch at a time."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, islice, repeat
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from lifesent.analysis.additions import cascade_of
from lifesent.analysis.listener import SILENT, Listener, counted
from lifesent.analysis.models import domain_for
from lifesent.analysis.threads import map_ahead
from lifesent.config import suggest
from lifesent.corpus.review import DEFAULT_DOMAIN, Review
from lifesent.errors import Message
from lifesent.methods.abilities import LEAST_KNOWN_SHARE, Learns, ScoresTexts, Unread
from lifesent.methods.contract import Method, log_odds
from lifesent.reading import Block, Record, ReviewFile, listing
from lifesent.text.fingerprints import fingerprints
from lifesent.text.non_answers import non_answers
from lifesent.text.vocabulary import UNKNOWN, Vocabulary

EMPTY, NO_OPINION, UNSURE = "empty text", "no opinion", "unsure"
UNKNOWN_WORDS, NOT_ENGLISH = UNREAD_NOTES = ("mostly unknown words", "not English")
"""The notes of a review that the model cannot read."""
GUESSED = (NO_OPINION, *UNREAD_NOTES)
"""The notes of a review whose sentiment is a mere guess, which no user is shown and no share may count."""
UNREADABLE = "unreadable"
"""What a summary calls the reviews that the model cannot read."""
UNSURE_LOG_ODDS = 0.85
"""The distance from the threshold within which a review is unsure: 0.3 to 0.7 around 0.5."""
DECIMALS = 6
_MUCH_IN_OTHER_LANGUAGES = 0.1
_BATCH_ROWS, _BATCH_CHARACTERS = 1000, 100_000
_BATCHES_PREVIEWED, _CELLS_PREVIEWED = 16, 300_000
Answers = tuple[list[str | None], np.ndarray, list[str]]
"""Some texts' sentiments, probabilities and notes."""


class Texts(Protocol):
    """Some reviews, by column."""

    @property
    def texts(self) -> list[str]: ...

    @property
    def domains(self) -> Sequence[str | None]: ...


Batch = TypeVar("Batch", bound=Texts)


class ScoredBatch(NamedTuple):
    """Records with their answers. One without text has only a note."""

    records: list[Record]
    sentiments: list[str | None]
    probabilities: np.ndarray
    """A column for each of the model's classes, and NaN where there is no text."""
    notes: list[str]

    def answers(self) -> Iterator["Answer"]:
        """The batch, one record at a time."""
        return map(Answer, *self)


class ScoredBlock(NamedTuple):
    """A `ScoredBatch` that has the rows' own cells in place of their records."""

    block: Block
    sentiments: list[str | None]
    probabilities: np.ndarray
    notes: list[str]

    def verdicts(self) -> list[str | None]:
        """What each row counts as."""
        return list(map(verdict, self.sentiments, self.notes))


class Answer(NamedTuple):
    """One row of a `ScoredBatch`."""

    record: Record
    sentiment: str | None
    probabilities: np.ndarray
    note: str


def unless_guessed(sentiment: str | None, note: str) -> str | None:
    """The sentiment, or None if it is a mere guess."""
    return None if note in GUESSED else sentiment


def verdict(sentiment: str | None, note: str) -> str | None:
    """What a row counts as: its sentiment, UNREADABLE, or None if it has no text or no opinion."""
    return UNREADABLE if note in UNREAD_NOTES else unless_guessed(sentiment, note)


class Scorer:
    """A model with a threshold and perhaps a domain. It must not outlive a change to the model."""

    def __init__(
        self, model: Method[Any], domain: str | None = None, threshold: float | None = None, listener: Listener = SILENT
    ) -> None:
        self.model = model
        self.domain = domain_for(model, domain) if domain else None
        self.threshold = model.threshold_ if threshold is None else threshold
        self.listener = listener
        self.is_quick = isinstance(model, ScoresTexts) and not cascade_of(model)
        """Whether it scores many thousands of reviews a second, as no network or encoder does."""
        self.shown_columns = {f"p_{name}": column for column, name in enumerate(model.classes) if name != "negative"}
        """The probabilities that users are shown, by name. The negative class has what they leave."""
        self._negative, self._positive = model.classes.index("negative"), model.classes.index("positive")
        self._others = [
            column for column in range(len(model.classes)) if column not in (self._negative, self._positive)
        ]
        self._reviews_by_flags: Counter[int] = Counter()
        self._counting = threading.Lock()

    def advise_on_domain(self, file: ReviewFile | None = None) -> None:
        """Say if the domain is one that the model lacks, or if naming one would help."""
        if not isinstance(self.model, Learns):
            return
        taught = self.model.taught_domains()
        is_named = self.domain or (file and file.layout.domain_column)
        if self.domain and not self.model.has_domain(self.domain):
            remedy = f" {suggest(self.domain, taught)}" if taught else ""
            self.listener.warn(f"the model has not learned {self.domain!r}, so it uses what all domains share.{remedy}")
        elif taught and DEFAULT_DOMAIN not in taught and not is_named:
            found = f"The model has learned {listing(taught)}."
            remedy = "{domain} also uses what is special to one."
            self.listener.tell(Message(found, remedy, code="no_domain", domain=taught))

    def warn_of_unread(self) -> None:
        """Warn if the model could not read much of what it has scored since the last call."""
        tally, self._reviews_by_flags = self._reviews_by_flags, Counter()
        foreign = sum(count for flags, count in tally.items() if flags & Unread.OTHER_LANGUAGE)
        if foreign > _MUCH_IN_OTHER_LANGUAGES * tally.total():
            found = f"the model cannot read {foreign:,} of {counted(tally.total(), 'review')}, as they are in another "
            remedy = "{accurate} reads other languages, and `lifesent learn` can teach one."
            self.listener.warn(Message(f"{found}language than English:", remedy, code="other_language", accurate=True))
        elif 2 * tally[0] < tally.total():
            self.listener.warn("the model does not know the words of most reviews. `lifesent learn` can teach it.")

    def domain_of(self, record: Record) -> str:
        """The domain that this record is scored in."""
        return self.domain or record.domain or DEFAULT_DOMAIN

    def batches(self, records: Iterable[Record]) -> Iterator[ScoredBatch]:
        """All the records, in order, with their answers."""
        return map(self.score, batched(self.listener.progress(records, "Scoring")))

    def score_each(self, batches: Iterator[Batch], width: int = 1) -> Iterator[tuple[Batch, Answers]]:
        """The next batch is scored while the caller uses the last. Each holds `width` cells for a text."""

        def score(batch: Batch) -> tuple[Batch, Answers]:
            return batch, self.answers(batch.texts, batch.domains)

        if not (isinstance(self.model, ScoresTexts) and self.is_quick):
            # A network or an encoder spreads its own work over the cores, and the count keeps step with it.
            return map(score, batches)
        first = _first_few(batches, width)
        self.model.expect(sum(len(text) for batch in first for text in batch.texts))
        return map_ahead(score, chain(iter(first), batches))

    def blocks(self, file: ReviewFile) -> Iterator[ScoredBlock]:
        """The answers of `batches` beside the file's own cells. It is faster, as it makes no record for each row."""
        scored = self.score_each(with_progress(file.batches(), self.listener, "Scoring"), len(file.columns))
        return (ScoredBlock(batch.block, *answers) for batch, answers in scored)

    def score(self, records: list[Record]) -> ScoredBatch:
        """Answer for a few records."""
        texts, domains = [record.text for record in records], [record.domain for record in records]
        return ScoredBatch(records, *self.answers(texts, domains))

    def answers(self, texts: list[str], domains: Sequence[str | None]) -> Answers:
        """The same for bare texts."""
        return self._answers(texts, self._domains(domains))

    def leanings_of(self, texts: list[str], domains: Sequence[str | None]) -> np.ndarray:
        """The `leanings` of texts that are no whole reviews, and NaN for one that the model cannot read."""
        if not texts:
            return np.zeros(0)
        probabilities, unread = self._score_texts(texts, self._domains(domains))
        suspects = np.flatnonzero(unread)
        # "No." has no word to know, and is read all the same.
        unread[suspects[non_answers([texts[place] for place in suspects.tolist()])]] = 0
        return np.where(unread, np.nan, self.leanings(probabilities.round(DECIMALS)))

    def read(self, texts: Sequence[str], domains: Sequence[str]) -> list[Review]:
        """Cleaned texts, each in its domain, as the model takes them."""
        pairs = zip(self.model.read(texts), domains, strict=True)
        return [Review(domain, review.row, review.text, review.sentences) for review, domain in pairs]

    def probabilities(self, reviews: Sequence[Review]) -> np.ndarray:
        """The reviews' probabilities, with a column for each of the model's classes."""
        return self.model.class_probabilities(reviews).astype(np.float64)

    def decide(self, probabilities: np.ndarray) -> np.ndarray:
        """Each row's class. The threshold parts positive from negative, and any other class must be the likeliest."""
        polar = np.where(self.leanings(probabilities) >= self.threshold, self._positive, self._negative)
        likeliest = probabilities.argmax(axis=1)
        return np.where(np.isin(likeliest, self._others), likeliest, polar)

    def leanings(self, probabilities: np.ndarray) -> np.ndarray:
        """The probability of positive, given that the review is either positive or negative."""
        polar = 1 - probabilities[:, self._others].sum(axis=1)
        return probabilities[:, self._positive] / np.maximum(polar, 1e-12)

    def margins(self, probabilities: np.ndarray) -> np.ndarray:
        """Each row's distance from the threshold, in log-odds."""
        return np.abs(log_odds(self.leanings(probabilities)) - log_odds(np.array(self.threshold)))

    def already_learned(self, records: Sequence[Record]) -> np.ndarray:
        """Which of these texts a user has taught the model, in any domain."""
        if not len(self._taught):
            return np.zeros(len(records), dtype=bool)
        prints = fingerprints([record.text for record in records])
        return self._taught.take(np.searchsorted(self._taught, prints), mode="clip") == prints

    @cached_property
    def _taught(self) -> np.ndarray:
        return np.sort(self.model.taught_fingerprints()) if isinstance(self.model, Learns) else np.zeros(0)

    def _domains(self, own: Sequence[str | None]) -> list[str]:
        return [self.domain or domain or DEFAULT_DOMAIN for domain in own]

    def _answers(self, texts: list[str], domains: list[str]) -> Answers:
        sentiments = np.full(len(texts), None, dtype=object)
        notes = np.full(len(texts), EMPTY, dtype=object)
        probabilities = np.full((len(texts), len(self.model.classes)), np.nan)
        if places := list(compress(range(len(texts)), texts)):
            written = list(filter(None, texts))
            found, unread = self._score_texts(written, list(compress(domains, texts)))
            # Rounded first, so that the label agrees with the figure that is shown.
            probabilities[places] = found = found.round(DECIMALS)
            sentiments[places] = np.array(self.model.classes, dtype=object)[self.decide(found)]
            noted = np.where(self.margins(found) < UNSURE_LOG_ODDS, UNSURE, "").astype(object)
            noted[unread & Unread.OTHER_LANGUAGE.value != 0] = NOT_ENGLISH
            noted[unread & Unread.UNKNOWN_WORDS.value != 0] = UNKNOWN_WORDS
            without_opinion = non_answers(written)
            noted[without_opinion], unread[without_opinion] = NO_OPINION, 0
            notes[places] = noted
            with self._counting:
                self._reviews_by_flags.update(dict(enumerate(np.bincount(unread).tolist())))
        return sentiments.tolist(), probabilities, notes.tolist()

    def _score_texts(self, texts: list[str], domains: list[str]) -> tuple[np.ndarray, np.ndarray]:
        if isinstance(self.model, ScoresTexts):
            return self.model.score_texts(texts, domains)
        reviews = self.read(texts, domains)
        unread = np.where(self._known_shares(reviews) < LEAST_KNOWN_SHARE, Unread.UNKNOWN_WORDS.value, 0)
        return self.probabilities(reviews), unread

    def _known_shares(self, reviews: Sequence[Review]) -> np.ndarray:
        if isinstance(vocabulary := getattr(self.model, "vocabulary_", None), Vocabulary):
            ids = [vocabulary.ids(filter(str.isalpha, review.tokens)) for review in reviews]
            return np.array([np.count_nonzero(words != UNKNOWN) / max(len(words), 1) for words in ids])
        return np.ones(len(reviews))


def with_progress(
    batches: Iterable[Batch], listener: Listener, doing: str, total: int | None = None
) -> Iterator[Batch]:
    """The same batches, while the listener counts their rows."""
    rows = chain.from_iterable([batch, *repeat(None, len(batch.texts) - 1)] for batch in batches)
    return filter(None, listener.progress(rows, doing, total=total))


def _first_few(batches: Iterator[Batch], width: int) -> list[Batch]:
    """Enough batches to show that a file is large, in little memory."""
    first, cells = [], 0
    for batch in islice(batches, _BATCHES_PREVIEWED):
        first.append(batch)
        cells += width * len(batch.texts)
        if cells > _CELLS_PREVIEWED:
            break
    return first


def batched(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Lists of records that are small enough for the processor's cache."""
    batch, characters = [], 0
    for record in records:
        batch.append(record)
        characters += len(record.text)
        if len(batch) == _BATCH_ROWS or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
