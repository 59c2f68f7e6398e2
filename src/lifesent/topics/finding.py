"""A file's topics: those that a user lists, or those found in its own reviews."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from lifesent.analysis.additions import cascade_of
from lifesent.analysis.scoring import UNREAD_NOTES, ScoredBatch, Scorer
from lifesent.analysis.text_sample import TextSample
from lifesent.reading import Block, ReviewFile
from lifesent.topics import meaning
from lifesent.topics.assigning import Assigner, ByWords, main_topics
from lifesent.topics.clauses import clauses_of
from lifesent.topics.english import verb_forms
from lifesent.topics.matching import Topic
from lifesent.topics.terms import Term, find_terms

SAMPLED, _SAMPLED_CHARACTERS = 4000, 600_000
"""At most, of the negative reviews, and as many of the others."""
MOST_COMPLAINTS, MOST_PRAISES = 14, 6
LEAST_REVIEWS = 3
SHORTEST_COPY = 60
"""In characters. Equal texts that are shorter, such as "Great app", are no sign of pasting."""
_READ_CHARACTERS = 2000
_MOST_SUBJECTS = 300
_MOST_NEW, _LEAST_NEW, _RISE = 5, 5, 3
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


class Survey:
    """A sample of some reviews, in which topics are found. It is drawn when it is first needed."""

    def __init__(self, draw: Callable[[], Specimens], scorer: Scorer) -> None:
        self._draw, self.scorer = draw, scorer
        self.encoder = _encoder_of(scorer)

    @cached_property
    def _drawn(self) -> tuple[list[str], list[str]]:
        return self._draw().drawn()

    @property
    def reviews(self) -> int:
        """How many were drawn."""
        return sum(map(len, self._drawn))

    def topics(self, known: Sequence[Topic] = ()) -> list[Topic]:
        """Those that stand out in complaints and in praise, beside the `known` ones."""
        of_negative, of_others = ([one.text for text in texts for one in clauses_of(text)] for texts in self._drawn)
        clauses, negative = of_negative + of_others, len(of_negative)
        terms = find_terms(clauses)
        subjects = [term for term in terms if term.is_subject and len(term.texts) > 1][:_MOST_SUBJECTS]
        encoder = self.encoder if len(subjects) >= meaning.LEAST_SUBJECTS else None
        space = meaning.Space(clauses, terms, encoder, self.scorer.listener) if encoder else None
        if space:
            groups = space.widened(_standing_out(space.groups(subjects), negative, len(clauses)), subjects)
        else:
            groups = _standing_out(_grouped_by_wording(subjects), negative, len(clauses))
        found = [Topic(one[0].spelling, tuple(term.spelling for term in one), one[0].spelling) for one in groups]
        covered = ByWords(known).assign([topic.name for topic in found])
        return [topic for topic, places in zip(found, covered, strict=True) if not places]

    def new_complaints(self, known: Sequence[Topic]) -> list[Topic]:
        """The few sizeable complaints that fit none of the `known` topics."""
        reviews = self._drawn[0]
        found = self.topics(known)[:_MOST_NEW]
        return [one for one in found if sum(map(bool, ByWords([one]).assign(reviews))) >= _LEAST_NEW]

    def has_risen(self, topic: Topic, past: "Survey") -> bool:
        """Whether a complaint is several times as common among these negative reviews as among earlier ones."""
        now, then = (list(map(bool, ByWords([topic]).assign(one._drawn[0]))) for one in (self, past))
        return sum(now) >= _LEAST_NEW and sum(now) / len(now) >= _RISE * sum(then) / max(len(then), 1)

    def readers(self, topics: Sequence[Topic], characters: int) -> tuple[Assigner, Scorer]:
        """What gives the clauses of so much text their topics, and what gives them their polarity."""
        return ByWords(self._with_synonyms(topics)), self.scorer

    def _with_synonyms(self, topics: Sequence[Topic]) -> Sequence[Topic]:
        if not (self.encoder and any(topic.examples for topic in topics)):
            return topics
        clauses = [clause.text for texts in self._drawn for text in texts for clause in clauses_of(text)]
        terms = find_terms(clauses)
        if sum(term.is_subject and len(term.texts) > 1 for term in terms) < meaning.LEAST_SUBJECTS:
            return topics
        synonyms = meaning.Space(clauses, terms, self.encoder, self.scorer.listener).synonyms([t.name for t in topics])
        return [
            topic._replace(words=(*topic.words, *(term.spelling for term in found if topic.examples)))
            for topic, found in zip(topics, synonyms, strict=True)
        ]


class Finder(NamedTuple):
    """Where a file's topics come from."""

    listed: list[Topic] | None = None
    """None to find those that stand out in complaints and in praise."""
    is_saved: bool = False
    """A saved list serves month after month, so what fits none of it is searched. A typed one asks only for itself."""

    def completed(self) -> list[Topic]:
        """The listed topics, each with a subject and with its name among its words. A name alone is its own example."""
        return [
            topic._replace(
                words=topic.words
                if f"[{topic.name}]" in topic.words
                else (*dict.fromkeys((topic.name, *topic.words)),),
                subject=topic.subject or topic.name,
                examples=topic.examples if topic.words else (*dict.fromkeys((topic.name, *topic.examples)),),
            )
            for topic in self.listed or ()
        ]

    def column(self, file: ReviewFile, scorer: Scorer) -> Callable[[Block], list[str | None]]:
        """A function from some rows to their main topics, which are among those of the file's report."""
        # A scorer of its own, or each unreadable row would count twice in the other's warning.
        scorer = Scorer(scorer.model, scorer.domain, scorer.threshold, scorer.listener)

        def draw() -> Specimens:
            specimens = Specimens()
            for batch in scorer.batches(file):
                specimens.add(batch)
            return specimens

        survey = Survey(draw, scorer)
        topics = self.completed() or survey.topics()
        assigner, _ = survey.readers(topics, 0)
        return lambda block: [
            None if place is None else topics[place].name for place in main_topics(assigner, file.texts(block))
        ]


def _encoder_of(scorer: Scorer) -> str | None:
    """The encoder that groups words. The multilingual one learned paraphrases, and is better in English too."""
    cascade = cascade_of(scorer.model)
    return cascade and (cascade.settings.multilingual_encoder or cascade.settings.encoder)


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
