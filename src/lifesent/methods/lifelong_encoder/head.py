"""A ridge head on one frozen encoder. It learns by adding sums, and keeps neither text nor vectors."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE
from lifesent.errors import LifesentError
from lifesent.methods.lifelong_encoder import ridge
from lifesent.methods.lifelong_linear.balance import EVEN, SPARE_REVIEWS
from lifesent.methods.lifelong_linear.ledger import UNSEEN
from lifesent.storage.bundle import State
from lifesent.text.encoders.aspects import Passage
from lifesent.text.encoders.frozen import open_encoder
from lifesent.text.encoders.store import encode_once

EMPHASIS = 10.0
"""How many of the model's own reviews one taught review counts for. A few would otherwise be lost among them."""
MOST_ADDED = 2000
"""The reviews' worth that emphasis may add to a domain, so that a large one does not crowd out the rest."""


@dataclass
class Taught:
    """What one domain has added to a head: enough to recognise its rows, to correct them and to take it out.

    Its arrays are replaced and never changed, so a shallow copy is safe.
    """

    sums: np.ndarray | None
    """A row for each class. None once the domain is permanent."""
    fingerprints: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))
    """The rows' fingerprints, in ascending order."""
    labels: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int8))

    def labels_of(self, fingerprints: np.ndarray) -> np.ndarray:
        """The label with which each row was learned, or UNSEEN."""
        places = np.searchsorted(self.fingerprints, fingerprints)
        found = np.append(self.fingerprints, np.uint64(0))[places] == fingerprints
        return np.where(found, np.append(self.labels, UNSEEN)[places], UNSEEN)

    def record(self, fingerprints: np.ndarray, labels: np.ndarray) -> None:
        """Record these distinct rows. A new label replaces an old one."""
        self.fingerprints, first = np.unique(np.concatenate([fingerprints, self.fingerprints]), return_index=True)
        self.labels = np.concatenate([labels.astype(np.int8), self.labels])[first]


def sums_by_class(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The sums of the negative rows, and of the positive ones. Rows whose label is UNSEEN are in neither."""
    return np.stack([ridge.sums_of(vectors[labels == one], labels[labels == one]) for one in (NEGATIVE, POSITIVE)])


def weighted(by_class: np.ndarray, usual_counts: np.ndarray) -> np.ndarray:
    """A domain's sums as they count in the head: weighted up, and with the classes in about their usual mix.

    A support inbox is all complaints. At full weight it would teach that any such text is one.
    """
    counts = ridge.class_counts(by_class.sum(axis=0))
    heaviness = counts * (usual_counts + 1).mean() / (usual_counts + 1)
    excess = heaviness.max() / (heaviness.min() + SPARE_REVIEWS)
    weights = np.ones(2)
    if excess > EVEN:
        weights[heaviness.argmax()] = 1 / excess
    weights *= min(EMPHASIS, 1 + MOST_ADDED / max(weights @ counts, 1))
    return np.rint(weights[:, np.newaxis] * by_class).astype(np.int64).sum(axis=0)


class Head:
    """Ridge regression on an encoder's vectors. The encoder is opened or downloaded only when it is needed."""

    def __init__(self, encoder: str, max_tokens: int, penalty: float, adapter: str | None = None) -> None:
        self.encoder, self._adapter, self._max_tokens, self._penalty = encoder, adapter, max_tokens, penalty
        self.store: Path | None = None
        """Where the pipeline keeps vectors. It is not saved, so a user's vectors never reach the disk."""
        self._identity: str | None = None
        self._permanent: np.ndarray | None = None
        self._taught: dict[str, Taught] = {}
        self._line: ridge.FittedHead | None = None

    @property
    def sums(self) -> np.ndarray | None:
        """The sums of products from which the regression is solved. None before it has met a review."""
        if self._permanent is None:
            return None
        removable = (one.sums for one in self._taught.values() if one.sums is not None)
        return sum(map(self._weighted, removable), self._permanent)

    @property
    def is_taught(self) -> bool:
        """Whether it holds a taught domain, removable or not."""
        return bool(self._taught)

    def scores(self, texts: Sequence[Passage]) -> np.ndarray:
        """Each text's score: about -1 for a negative review and 1 for a positive one."""
        if self._permanent is None or not texts:
            return np.zeros(len(texts))
        if self._line is None:
            self._line = ridge.solve(np.asarray(self.sums), self._penalty)
        return self._line.scores(self._vectors(texts))

    def add(self, texts: Sequence[Passage], labels: np.ndarray) -> None:
        """Learn reviews for good."""
        if texts:
            self._add_permanently(ridge.sums_of(self._vectors(texts), labels))

    def teach(self, domain: str, texts: Sequence[str], fingerprints: np.ndarray, labels: np.ndarray) -> None:
        """Learn distinct rows that are new to the domain, or that have a new label. The label UNSEEN withdraws one."""
        vectors = self._vectors(texts)
        added = sums_by_class(vectors, labels)
        self._add_permanently(np.zeros_like(added[0]))
        taught = self._taught.setdefault(domain, Taught(np.zeros_like(added)))
        if taught.sums is None:
            self._add_permanently(self._weighted(added))
        else:
            taught.sums = taught.sums + added - sums_by_class(vectors, taught.labels_of(fingerprints))
        taught.record(fingerprints, labels)

    def labels_of(self, domain: str, fingerprints: np.ndarray) -> np.ndarray:
        """The label with which each row was taught, or UNSEEN."""
        if domain not in self._taught:
            return np.full(len(fingerprints), UNSEEN)
        return self._taught[domain].labels_of(fingerprints)

    def removable_domains(self) -> list[str]:
        """The domains that can still be forgotten, oldest first."""
        return [domain for domain, taught in self._taught.items() if taught.sums is not None]

    def make_permanent(self, domain: str) -> None:
        """Merge a domain's sums into the rest. Its rows are still recognised."""
        if (taught := self._taught.get(domain)) and taught.sums is not None:
            self._add_permanently(self._weighted(taught.sums))
            taught.sums = None

    def forget(self, domain: str) -> None:
        """Leave the head as if it had never been taught this domain."""
        self._taught.pop(domain, None)
        self._line = None

    def fork(self) -> Self:
        """A copy that can be taught without changing this one."""
        twin = copy(self)
        twin._taught = {domain: copy(taught) for domain, taught in self._taught.items()}
        return twin

    def get_state(self) -> State:
        taught = {domain: vars(one).copy() for domain, one in self._taught.items()}
        return {"identity": self._identity, "permanent": self._permanent, "taught": taught}

    def set_state(self, state: State) -> None:
        self._identity, self._permanent, self._line = state["identity"], state["permanent"], None
        self._taught = {domain: Taught(**one) for domain, one in state["taught"].items()}

    def _weighted(self, by_class: np.ndarray) -> np.ndarray:
        return weighted(by_class, ridge.class_counts(np.asarray(self._permanent)))

    def _add_permanently(self, sums: np.ndarray) -> None:
        self._permanent, self._line = sums if self._permanent is None else self._permanent + sums, None

    def _vectors(self, texts: Sequence[Passage]) -> np.ndarray:
        encoder = open_encoder(self.encoder, self._max_tokens, self._adapter)
        self._identity = self._identity or encoder.identity
        if encoder.identity != self._identity:
            raise LifesentError(
                f"{self.encoder} is not the encoder that this model was trained with: its weights, its tokeniser or "
                "its adapter differ. Put the original files back, or train the model again."
            )
        return encode_once(encoder, texts, self.store) if self.store else encoder.encode(texts)
