"""The knowledge base: each domain's counts, ratios and polarities, and BLAN's Eq. 2."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from lifesent.config import parse
from lifesent.corpus.review import Review, by_domain
from lifesent.knowledge.counts import BayesSettings, DomainCounts, ratios, word_probabilities
from lifesent.knowledge.patterns import PatternSettings, scaled_support
from lifesent.storage.bundle import State, load_bundle, save_bundle
from lifesent.text.vocabulary import Vocabulary


@dataclass(frozen=True)
class MinedWords:
    """The words of the frequent patterns among `past`, indexed by polarity."""

    past: list[str]
    words: list[list[str]]


@dataclass(frozen=True, eq=False)
class KnowledgeBase:
    """Each domain's word counts, and no text. Its tables have one row for each id of `vocabulary`."""

    domains: Mapping[str, DomainCounts] = field(default_factory=dict)
    bayes: BayesSettings = field(default_factory=BayesSettings)
    min_support: int = PatternSettings.model_fields["min_support"].default
    mined: Mapping[str, MinedWords] = field(default_factory=dict)
    """The mined words of each target domain."""
    min_ratio: float = 1.0
    """The ratio above which a word has a polarity in a domain."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(sorted({word for counts in self.domains.values() for word in counts.words}))

    @cached_property
    def _ids(self) -> dict[str, np.ndarray]:
        return {name: self.vocabulary.ids(counts.words) for name, counts in self.domains.items()}

    def past_of(self, target: str) -> list[str]:
        return sorted(name for name in self.domains if name != target)

    def only(self, names: Iterable[str]) -> Self:
        """The base as it would be had it learned only these domains."""
        domains = {name: self.domains[name] for name in sorted(names)}
        mined = {target: found for target, found in self.mined.items() if set(found.past) <= set(domains)}
        return replace(self, domains=domains, mined=mined)

    def with_min_ratio(self, min_ratio: float | None) -> Self:
        """The same counts under another filter, to which the mined patterns do not apply. None keeps this one."""
        if min_ratio is None or min_ratio == self.min_ratio:
            return self
        return replace(self, min_ratio=min_ratio, mined={})

    def learn(self, reviews: Sequence[Review]) -> Self:
        """Line 1 of Algorithm 1: a base that also holds the domains of these training reviews."""
        learned = {
            name: DomainCounts.from_reviews(group, self.bayes.min_count) for name, group in by_domain(reviews).items()
        }
        mined = {
            target: found
            for target, found in self.mined.items()
            if all(self._holds(name, learned[name]) for name in found.past if name in learned)
        }
        return replace(self, domains={**self.domains, **learned}, mined=mined)

    def _holds(self, name: str, counts: DomainCounts) -> bool:
        stored = self.domains.get(name)
        return stored is not None and stored.words == counts.words and np.array_equal(stored.counts, counts.counts)

    def counts(self, domain: str) -> np.ndarray:
        """A domain's word counts by class, shape (ids, 2). All are zero for a domain that is not stored."""
        table = np.zeros((len(self.vocabulary), 2), dtype=np.int64)
        if domain in self.domains:
            table[self._ids[domain]] = self.domains[domain].counts
        return table

    def ratios_of(self, counts: np.ndarray) -> np.ndarray:
        """The ratios of a table of counts, with 1 for words below the frequency cut-off."""
        kept = counts.sum(axis=1) >= self.bayes.min_count
        table = np.ones(counts.shape)
        table[kept] = ratios(word_probabilities(counts[kept], self.bayes.smoothing))
        return table

    def own_ratios(self, domain: str) -> np.ndarray:
        """A domain's ratios, shape (ids, 2), with 1 for a word that it does not know."""
        return self.ratios_of(self.counts(domain))

    @cached_property
    def _ratios(self) -> dict[str, np.ndarray]:
        smoothing = self.bayes.smoothing
        return {name: ratios(word_probabilities(stored.counts, smoothing)) for name, stored in self.domains.items()}

    def polarities(self, domain: str) -> np.ndarray:
        """(ids, 2), true where a ratio is above `min_ratio`. A column is the domain's transaction for a polarity."""
        table = np.zeros((len(self.vocabulary), 2), dtype=bool)
        table[self._ids[domain]] = self._ratios[domain] > self.min_ratio
        return table

    def votes(self, past: Sequence[str]) -> np.ndarray:
        """(ids, 2): in how many of these domains a word has each polarity."""
        return sum((self.polarities(name) for name in past), np.zeros((len(self.vocabulary), 2), dtype=np.int64))

    def general(self, target: str, min_support: int | None = None) -> np.ndarray:
        """(ids, 2), true for the words in a frequent pattern of the target's past. A support of 0 filters nothing."""
        past, mined = self.past_of(target), self.mined.get(target)
        if min_support == 0:
            return np.ones((len(self.vocabulary), 2), dtype=bool)
        if mined is None or mined.past != past or min_support not in (None, self.min_support):
            # Nothing was mined for this past. A word is in some frequent pattern exactly when it is frequent alone.
            return self.votes(past) >= scaled_support(min_support or self.min_support, len(past))
        table = np.zeros((len(self.vocabulary), 2), dtype=bool)
        for polarity, words in enumerate(mined.words):
            table[self.vocabulary.ids(words), polarity] = True
        return table

    def past_ratios(self, target: str, min_support: int | None = None) -> np.ndarray:
        """The sum in Eq. 2. A filtered or absent ratio adds 0."""
        total = np.zeros((len(self.vocabulary), 2))
        for name in self.past_of(target):
            total[self._ids[name]] += self._ratios[name]
        return total * self.general(target, min_support)

    def word_attention(self, target: str, min_support: int | None = None) -> np.ndarray:
        """Eq. 2, shape (ids, 2)."""
        return self.past_ratios(target, min_support) + self.own_ratios(target)

    def get_state(self) -> State:
        ids = self.vocabulary.ids
        return {
            "bayes": self.bayes.model_dump(),
            "min_support": self.min_support,
            "min_ratio": self.min_ratio,
            "words": self.vocabulary.words,
            "domains": {
                name: {"ids": self._ids[name].astype(np.int32), "counts": self.domains[name].counts}
                for name in sorted(self.domains)
            },
            "mined": {
                target: {"past": found.past, "ids": [ids(words).astype(np.int32) for words in found.words]}
                for target, found in sorted(self.mined.items())
            },
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        words = Vocabulary(state["words"]).words_of
        domains = {name: DomainCounts(words(kept["ids"]), kept["counts"]) for name, kept in state["domains"].items()}
        mined = {
            target: MinedWords(found["past"], [words(ids) for ids in found["ids"]])
            for target, found in state["mined"].items()
        }
        bayes = parse(BayesSettings, state["bayes"], "bayes")
        # A base that was saved without a minimum ratio counted every ratio above 1.
        return cls(domains, bayes, state["min_support"], mined, state.get("min_ratio", 1.0))

    def save(self, folder: Path) -> None:
        save_bundle(folder, "knowledge", self.get_state())

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls.from_state(load_bundle(folder, "knowledge"))
