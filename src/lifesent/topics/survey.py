"""The topics that stand out in a sample of some reviews, and what counts them."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from lifesent.analysis.additions import cascade_of
from lifesent.analysis.scoring import Scorer
from lifesent.topics.assigning import Assigner, ByWords
from lifesent.topics.candidates import Candidates
from lifesent.topics.clauses import words_of
from lifesent.topics.clusters import clustered, most_telling, without_twins
from lifesent.topics.grammar import Grammar
from lifesent.topics.issues import choose_issues
from lifesent.topics.matching import Side, Topic
from lifesent.topics.meaning import ByMeaning
from lifesent.topics.patterns import Clauses
from lifesent.topics.polarity import Polarity
from lifesent.topics.sampling import LEAST_REVIEWS, Said, Specimens, said_in
from lifesent.topics.space import Space

MOST: dict[Side, int] = {"complaint": 20, "praise": 20}
_OPPOSITE: dict[Side, Side] = {"complaint": "praise", "praise": "complaint"}
_ENCODED: dict[Side, int] = {"complaint": 6000, "praise": 3000}
"""The most clauses that the encoder reads. In a larger file, a model that it has taught reads the others."""
_LEAST_SHARE = 0.001
_MUCH_FOREIGN = 0.1
_LEAST_NEW, _RISE = 5, 4


class Survey:
    """A sample of some reviews. It is drawn when it is first needed."""

    def __init__(self, draw: Callable[[], Specimens], scorer: Scorer) -> None:
        self._draw, self.scorer = draw, scorer
        cascade = cascade_of(scorer.model)
        self.encoder: str | None = cascade and (cascade.settings.multilingual_encoder or cascade.settings.encoder)
        """The multilingual one learned paraphrases, and is better in English too."""
        self._quick_polarity = Polarity(Scorer(cascade.linear_, scorer.domain) if cascade else scorer)

    @property
    def reviews(self) -> int:
        """How many were drawn."""
        return sum(map(len, self._drawn))

    @property
    def polarity(self) -> Polarity:
        """What gives mentions their side. An encoder does only in a file that it can read whole."""
        return Polarity(self.scorer) if self.encoder and self._is_small else self._quick_polarity

    def assigner(self, topics: Sequence[Topic]) -> Assigner:
        """By meaning if there is an encoder and a topic has examples, and otherwise by words."""
        space = self._space if any(topic.examples for topic in topics) else None
        return ByMeaning(topics, space, encodes_all=self._is_small) if space else ByWords(topics)

    def topics(self, known: Sequence[Topic] = ()) -> list[Topic]:
        """Those that stand out in complaints and in praise, beside the `known` ones."""
        complaints = self._found("complaint", known)
        return complaints + self._found("praise", [*known, *complaints])

    def new_complaints(self, known: Sequence[Topic]) -> list[Topic]:
        """The sizeable complaints that fit none of the `known` topics, the largest first."""
        found = [topic._replace(side="complaint") for topic in self._found("complaint", known)]
        sizes = {topic: self._complaining_of(topic) for topic in found}
        return sorted((topic for topic in sizes if sizes[topic] >= _LEAST_NEW), key=lambda topic: -sizes[topic])

    def has_risen(self, topic: Topic, past: "Survey") -> bool:
        """Whether a complaint is several times as common among these negative reviews as among earlier ones."""
        now = self._complaining_of(topic)
        if now < _LEAST_NEW:
            return False
        share_then = past._complaining_of(topic) / max(len(past._negative), 1)
        return now / len(self._negative) >= _RISE * share_then

    def _complaining_of(self, topic: Topic) -> int:
        by_words = ByWords([topic])
        return sum(bool(by_words.topics_of(text, words)) for text, words in self._negative)

    def _found(self, side: Side, known: Sequence[Topic]) -> list[Topic]:
        rivals = [topic for topic in known if topic.side != _OPPOSITE[side]]
        # The encoder will find twins among them, which leaves room for more.
        found = self._in_english(side, rivals, MOST[side] * (2 if self._space else 1))
        if self._space:
            found = self._by_meaning(side, rivals, found, self._space)
        names = {topic.name for topic in known}
        is_covered = ByWords(rivals).assign([topic.name for topic in found])
        found = [topic for topic, covered in zip(found, is_covered, strict=True) if not covered]
        return [topic for topic in found if topic.name not in names][: MOST[side]]

    def _in_english(self, side: Side, known: Sequence[Topic], most: int) -> list[Topic]:
        said, own, others = self._said[side], self._english[side], self._english[_OPPOSITE[side]]
        is_left = [not places for places in ByWords(known).assign(own.texts)] if known else True
        least = _least(len(own))
        candidates = Candidates(side, own, others, self._grammar, self._quick_polarity.of_phrases, least)
        return choose_issues(candidates, said.weights[~said.is_foreign] * is_left, least, most)

    def _by_meaning(self, side: Side, known: Sequence[Topic], english: list[Topic], space: Space) -> list[Topic]:
        """Without twins, and with the clusters of what they leave in other languages."""
        own, others = (self._encoded(one) for one in (side, _OPPOSITE[side]))
        found = without_twins(english, known, space)
        # In English, clusters add more venting than issues to what words find.
        if own.is_foreign.sum() <= _MUCH_FOREIGN * len(own.clauses):
            return found
        foreign = own.only(own.is_foreign).clauses
        assigned = ByMeaning([*known, *found], space).assign(foreign)
        left = [clause for clause, places in zip(foreign, assigned, strict=True) if not places]
        found = without_twins(found + clustered(side, left, space, _least(len(foreign))), known, space)
        return most_telling(found, known, own, others, space)

    def _encoded(self, side: Side) -> Said:
        said = self._said[side]
        return said.only(np.arange(len(said.clauses)) < _ENCODED[side])

    @cached_property
    def _drawn(self) -> tuple[list[str], list[str]]:
        return self._draw().drawn()

    @cached_property
    def _negative(self) -> list[tuple[str, list[str]]]:
        return [(text, words_of(text)) for text in self._drawn[0]]

    @cached_property
    def _said(self) -> dict[Side, Said]:
        return said_in(*self._drawn, self._quick_polarity)

    @cached_property
    def _english(self) -> dict[Side, Clauses]:
        return {side: Clauses(said.only(~said.is_foreign).clauses) for side, said in self._said.items()}

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(*self._english.values())

    @cached_property
    def _is_small(self) -> bool:
        return all(len(said.clauses) <= _ENCODED[side] for side, said in self._said.items())

    @cached_property
    def _space(self) -> Space | None:
        if not self.encoder:
            return None
        clauses = [clause for side in MOST for clause in self._encoded(side).clauses]
        english = cascade_of(self.scorer.model).settings.encoder
        return Space(clauses, self.encoder, english, self.scorer.listener) if clauses else None


def _least(clauses: int) -> int:
    return max(LEAST_REVIEWS, int(_LEAST_SHARE * clauses))
