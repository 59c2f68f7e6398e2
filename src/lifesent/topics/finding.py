"""A file's topics: those that a user lists, or those found in its own reviews."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from lifesent.analysis.additions import cascade_of
from lifesent.analysis.scoring import UNREAD_NOTES, ScoredBatch, Scorer
from lifesent.analysis.text_sample import TextSample
from lifesent.reading import Block, ReviewFile
from lifesent.topics import meaning
from lifesent.topics.clauses import clauses_of
from lifesent.topics.english import verb_forms
from lifesent.topics.matching import Matcher, Topic
from lifesent.topics.terms import Term, find_terms

SAMPLED, _SAMPLED_CHARACTERS = 4000, 600_000
"""At most, of the negative reviews, and as many of the others."""
MOST_COMPLAINTS, MOST_PRAISES = 14, 6
LEAST_REVIEWS = 3
SHORTEST_COPY = 60
"""In characters. Equal texts that are shorter, such as "Great app", are no sign of pasting."""
_READ_CHARACTERS = 2000
_MOST_SUBJECTS = 300
_LEAST_OVERLAP = 0.5
_LEAST_OVERLAP_OF_LARGER = 0.1
"""A subject belongs to a larger one if they share this much of its clauses, and of the larger one's."""


class Specimens:
    """The reviews in which topics are looked for. Negative ones are drawn apart, since they may be few."""

    def __init__(self) -> None:
        self._negative, self._others = TextSample(SAMPLED), TextSample(SAMPLED)

    def offer(self, text: str, *, is_negative: bool) -> None:
        """A readable review. Its stars play no part, so `predict` and `report` find the same topics."""
        (self._negative if is_negative else self._others).add(text[:_READ_CHARACTERS])

    def add(self, batch: ScoredBatch) -> None:
        """Offer those of some reviews that are readable."""
        for record, sentiment, note in zip(batch.records, batch.sentiments, batch.notes, strict=True):
            if record.text and note not in UNREAD_NOTES:
                self.offer(record.text, is_negative=sentiment == "negative")

    def drawn(self) -> tuple[list[str], list[str]]:
        """The negative reviews and the others. Fewer are drawn of long reviews."""
        return _within_budget(self._negative.counts()), _within_budget(self._others.counts())


def _within_budget(counts: dict[str, int]) -> list[str]:
    """A long text is drawn once. A short one is drawn as often as a topic needs, since many write it by themselves."""
    copies = {text: min(count, LEAST_REVIEWS) if len(text) < SHORTEST_COPY else 1 for text, count in counts.items()}
    texts = list(Counter(copies).elements())
    return texts[: bisect(list(accumulate(map(len, texts))), _SAMPLED_CHARACTERS)]


class Finder(NamedTuple):
    """Where a file's topics come from.

    Beside a model that has an encoder, subjects are grouped by meaning, and a listed name gets the file's synonyms.
    """

    listed: list[Topic] | None = None
    """None to find the subjects that stand out in complaints and in praise."""

    def reads_reviews(self, scorer: Scorer) -> bool:
        """Whether the topics depend on the file."""
        return not self.listed or (bool(_encoder_of(scorer)) and not all(topic.words for topic in self.listed))

    def topics(self, specimens: Specimens, scorer: Scorer) -> list[Topic]:
        """The listed or discovered topics. Each has at least its name among its words."""
        drawn = specimens.drawn() if self.reads_reviews(scorer) else ([], [])
        of_negative, of_others = ([clause.text for text in texts for clause in clauses_of(text)] for texts in drawn)
        clauses, negative = of_negative + of_others, len(of_negative)
        terms = find_terms(clauses)
        subjects = [term for term in terms if term.is_subject and len(term.texts) > 1][:_MOST_SUBJECTS]
        encoder = _encoder_of(scorer) if len(subjects) >= meaning.LEAST_SUBJECTS else None
        space = meaning.Space(clauses, terms, encoder, scorer.listener) if encoder else None
        if self.listed:
            return _completed(self.listed, space)
        if space:
            groups = space.widened(_standing_out(space.groups(subjects), negative, len(clauses)), subjects)
        else:
            groups = _standing_out(_grouped_by_wording(subjects), negative, len(clauses))
        return [Topic(group[0].spelling, tuple(term.spelling for term in group)) for group in groups]

    def column(self, file: ReviewFile, scorer: Scorer) -> Callable[[Block], list[str | None]]:
        """A function from some rows to their main topics, which are among those of the file's report."""
        specimens = Specimens()
        # A scorer of its own, or each unreadable row would count twice in the other's warning.
        scorer = Scorer(scorer.model, scorer.domain, scorer.threshold, scorer.listener)
        for batch in scorer.batches(file) if self.reads_reviews(scorer) else ():
            specimens.add(batch)
        matcher = Matcher(self.topics(specimens, scorer))
        return lambda block: list(map(matcher.main_topic, file.texts(block)))


def _encoder_of(scorer: Scorer) -> str | None:
    """The encoder that groups words. The multilingual one learned paraphrases, and is better in English too."""
    cascade = cascade_of(scorer.model)
    return cascade and (cascade.settings.multilingual_encoder or cascade.settings.encoder)


def _completed(listed: list[Topic], space: meaning.Space | None) -> list[Topic]:
    synonyms = space.synonyms([topic.name for topic in listed]) if space else [[] for _ in listed]
    taken = {word for topic in listed for word in topic.words}
    completed = []
    for topic, terms in zip(listed, synonyms, strict=True):
        words = topic.words or [term.spelling for term in terms if term.spelling not in taken]
        completed.append(Topic(topic.name, tuple(dict.fromkeys((topic.name, *words)))))
    return completed


def _grouped_by_wording(subjects: Sequence[Term]) -> list[list[Term]]:
    groups: list[list[Term]] = []
    for subject in subjects:
        group = next((group for group in groups if _belongs_to(subject, group)), None)
        if group:
            group.append(subject)
        else:
            groups.append([subject])
    return groups


def _belongs_to(subject: Term, group: list[Term]) -> bool:
    """Whether a term is part of a subject, as "glitching" is of "glitch", or "customer service" of "service"."""
    larger = group[0]
    words, larger_words = subject.key.split(), larger.key.split()
    is_inflection = subject.key in verb_forms(larger.key) or larger.key in verb_forms(subject.key)
    shares_words = words[-1] == larger_words[-1] or subject.key in larger_words or larger.key in words
    needed = max(_LEAST_OVERLAP * len(subject.texts), _LEAST_OVERLAP_OF_LARGER * len(larger.texts), 2 * LEAST_REVIEWS)
    return is_inflection or shares_words or any(len(subject.texts & term.texts) >= needed for term in group)


def _standing_out(groups: list[list[Term]], negative: int, clauses: int) -> list[list[Term]]:
    """The subjects most typical of negative clauses, and then of the others. One common to both counts half."""
    complaints, praises = [], []
    for group in groups:
        places = frozenset().union(*(term.texts for term in group))
        against = sum(place < negative for place in places)
        if len(places) >= LEAST_REVIEWS:
            rates = against / max(negative, 1), (len(places) - against) / max(clauses - negative, 1)
            complaints.append((rates[0] ** 2 / sum(rates), group))
            praises.append((rates[1] ** 2 / sum(rates), group))

    def strongest(weighed: list[tuple[float, list[Term]]]) -> list[list[Term]]:
        return [group for weight, group in sorted(weighed, key=lambda pair: -pair[0]) if weight]

    chosen = strongest(complaints)[:MOST_COMPLAINTS]
    others = [group for group in strongest(praises) if group not in chosen]
    return chosen + others[: MOST_COMPLAINTS + MOST_PRAISES - len(chosen)]
