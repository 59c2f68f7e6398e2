"""What one domain's labels have added to a head: enough to recognise its rows, to correct them and to take it out."""

from dataclasses import dataclass, field

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE
from lifesent.methods.lifelong_encoder import ridge
from lifesent.methods.lifelong_linear.balance import EVEN, SPARE_REVIEWS
from lifesent.methods.lifelong_linear.ledger import UNSEEN

EMPHASIS = 10.0
"""How many of the model's own reviews one taught review counts for. A few would otherwise be lost among them."""
MOST_ADDED = 2000
"""The reviews' worth that emphasis may add to a domain, so that a large one does not crowd out the rest."""


@dataclass
class Taught:
    """One domain's rows and sums. Its arrays are replaced and never changed, so a shallow copy is safe."""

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
