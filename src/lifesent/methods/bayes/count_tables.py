"""Word counts by class, for one domain and for all learned so far, and the naive Bayes estimates that they give."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE
from lifesent.methods.bayes.bags import NO_COLUMN, Bags, number
from lifesent.storage.bundle import State


@dataclass(frozen=True)
class CountTable:
    """Word and review counts by class. Its vocabulary is the columns that have a count."""

    counts: np.ndarray
    """Shape (2, words)."""
    documents: np.ndarray
    """Shape (2,)."""

    def __add__(self, other: "CountTable") -> "CountTable":
        return CountTable(self.counts + other.counts, self.documents + other.documents)

    @property
    def seen(self) -> np.ndarray:
        return self.counts.sum(axis=0) > 0

    @property
    def has_both_classes(self) -> bool:
        return bool(self.documents.all())

    @property
    def prior(self) -> float:
        return prior_log_odds(self.documents)

    def denominators(self, smoothing: float) -> np.ndarray:
        """λ|V| plus each class's total, shape (2,)."""
        return smoothing * max(int(np.count_nonzero(self.seen)), 1) + self.counts.sum(axis=1)

    def ratios(self, smoothing: float) -> np.ndarray:
        """P(w|+) / P(w|-), and 1 outside the vocabulary. One class alone cannot show which way a word leans."""
        ratios = likelihood_ratios(self.counts, self.denominators(smoothing), smoothing)
        return np.where(self.seen & self.has_both_classes, ratios, 1.0)


def likelihood_ratios(counts: np.ndarray, denominators: np.ndarray, smoothing: float) -> np.ndarray:
    likelihoods = (smoothing + counts) / denominators[:, None]
    return likelihoods[POSITIVE] / likelihoods[NEGATIVE]


def prior_log_odds(documents: np.ndarray) -> float:
    """log P(+) / P(-) from the number of reviews in each class, with half a review added to both."""
    return float(np.log((documents[POSITIVE] + 0.5) / (documents[NEGATIVE] + 0.5)))


def class_sizes(labels: np.ndarray) -> np.ndarray:
    return np.bincount(labels, minlength=2)


def is_strong(ratios: np.ndarray, margin: float) -> np.ndarray:
    """Whether each word is at least `margin` times as likely in one class as in the other."""
    return (ratios >= margin) | (ratios <= 1 / margin)


Placed = tuple[np.ndarray, CountTable]
"""The columns of one domain's words in the shared vocabulary, and a table of those words alone."""


@dataclass(frozen=True)
class Memory:
    """The word counts of every learned domain. It never changes, so copies of a model share it."""

    vocabulary: dict[str, int] = field(default_factory=dict)
    domains: dict[str, Placed] = field(default_factory=dict)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def adding(self, domain: str, bags: Bags, labels: np.ndarray) -> "Memory":
        """This memory with these reviews added to the table of `domain`."""
        columns = bags.columns_in(self.vocabulary)
        new = bags.alphabetical(columns == NO_COLUMN)
        columns[new] = len(self.vocabulary) + np.arange(len(new))
        vocabulary = self.vocabulary | {bags.words[index]: int(columns[index]) for index in new}
        # The columns, too, would spell out a review if they stayed in reading order.
        order = np.argsort(columns)
        added = (columns[order], CountTable(bags.count_by_class(labels).take(order, axis=1), class_sizes(labels)))
        if domain in self.domains:
            both = add_up([self.domains[domain], added], len(vocabulary))
            added = (np.flatnonzero(both.seen), CountTable(both.counts[:, both.seen], both.documents))
        return Memory(vocabulary, self.domains | {domain: added})

    def get_state(self) -> State:
        return {
            "words": list(self.vocabulary),
            "domains": {
                domain: {"columns": _narrow(columns), "counts": _narrow(table.counts), "documents": table.documents}
                for domain, (columns, table) in self.domains.items()
            },
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        domains = {
            domain: (
                saved["columns"].astype(np.int64),
                CountTable(saved["counts"].astype(np.int64), saved["documents"]),
            )
            for domain, saved in state["domains"].items()
        }
        return cls(number(state["words"]), domains)


def add_up(domains: Iterable[Placed], width: int) -> CountTable:
    """The sum of the domains' tables, with a column for each of the vocabulary's `width` words."""
    counts, documents = np.zeros((2, width), dtype=np.int64), np.zeros(2, dtype=np.int64)
    for columns, table in domains:
        for total, part in zip(counts, table.counts, strict=True):
            total[columns] += part
        documents += table.documents
    return CountTable(counts, documents)


def count_votes(domains: Iterable[Placed], width: int, smoothing: float, margin: float) -> np.ndarray:
    """How many domains find each word negative, and how many positive, by a ratio of `margin`. Shape (2, width)."""
    against, in_favour = votes = np.zeros((2, width), dtype=np.int64)
    for columns, table in domains:
        if table.has_both_classes:
            ratios = table.ratios(smoothing)
            positive = ratios >= margin
            in_favour[columns[positive]] += 1
            against[columns[~positive & (ratios <= 1 / margin)]] += 1
    return votes


def vote_shares(votes: np.ndarray) -> np.ndarray:
    return votes / np.maximum(votes.sum(axis=0), 1)


def _narrow(counts: np.ndarray) -> np.ndarray:
    return counts.astype(np.min_scalar_type(counts.max(initial=0)))
