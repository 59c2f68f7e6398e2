"""`lifelong-linear`: a linear model of raw text that learns one domain at a time and keeps no text."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple, Self

import numpy as np

from lifesent.config import suggest
from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, by_domain, labels_of
from lifesent.errors import LifesentError
from lifesent.methods.contract import Method, Task
from lifesent.methods.decision import sigmoid
from lifesent.methods.linear.lifelong import features, posterior
from lifesent.methods.linear.lifelong.calibration import Calibration
from lifesent.methods.linear.lifelong.evidence import COUNTS, Evidence
from lifesent.methods.linear.lifelong.explanation import Explanation, explain
from lifesent.methods.linear.lifelong.index import ABSENT
from lifesent.methods.linear.lifelong.ledger import UNSEEN, Ledger
from lifesent.methods.linear.lifelong.scorer import READING_BATCH, Scorer
from lifesent.methods.linear.lifelong.settings import LifelongSettings
from lifesent.methods.linear.lifelong.tokens import MARKS, tokenise
from lifesent.storage.bundle import State
from lifesent.text.tokenizer import Tokenizer

LEARNING_BATCH = 6_000_000
"""Characters in a batch. Learning is best on all that memory allows."""


class Learned(NamedTuple):
    """What became of the rows given to `learn`. The four counts sum to their number."""

    new: int
    repeated: int
    corrected: int
    empty: int
    made_permanent: tuple[str, ...] = ()
    """Domains that can no longer be forgotten, because their contributions passed `max_removable`."""


class Domain(NamedTuple):
    name: str
    negative: int
    positive: int
    removable: int
    """How many of its reviews `forget` would remove. It is 0 for a sealed domain."""


class LifelongLinear(Method[LifelongSettings]):
    """`fit` adds reviews for good. `learn` also keeps a ledger, so that they can be corrected or forgotten."""

    Settings = LifelongSettings
    supported = ("alone", "knowledge", "pooled")
    sequential = True
    reads_raw_text = True

    def __init__(self, settings: LifelongSettings, seed: int = 0, tokenizer: Tokenizer | None = None) -> None:
        super().__init__(settings, seed, tokenizer)
        self.evidence_ = Evidence()
        self.calibration_ = Calibration()
        self.reviews_: dict[str, np.ndarray] = {}
        """Each domain's number of reviews, by label."""
        self.ledgers_: dict[str, Ledger] = {}
        self._scorer = Scorer(self.evidence_, settings)

    def fit(self, task: Task) -> Self:
        # Shuffled, so that no batch of a sorted corpus holds one class or one domain.
        train = [task.train[place] for place in np.random.default_rng(self.seed).permutation(len(task.train))]
        texts, domains, labels = (
            [review.text for review in train],
            [review.domain for review in train],
            labels_of(train),
        )
        for batch in features.batches(texts, LEARNING_BATCH):
            design = features.design(texts[batch], domains[batch], self.settings)
            self.evidence_.add(*posterior.study(self.evidence_, design, labels[batch], self.settings)[0])
        for name, reviews in by_domain(task.train).items():
            self._count(name, np.bincount(labels_of(reviews), minlength=2))
        if task.validation and self.settings.calibrated:
            self.calibration_ = self.calibration_.extended(self._score(task.validation), labels_of(task.validation))
            self.threshold_ = self.calibration_.threshold()
        return self

    def learn(self, texts: Sequence[str], labels: Sequence[int] | np.ndarray, domain: str) -> Learned:
        """Add rows to a domain. A text that it already has changes nothing, unless its label differs.

        Texts are the same if their tokens are. Of several labels for one text in one call, the last counts.
        """
        labels = _checked_labels(labels, len(texts))
        prints = np.zeros(len(texts), dtype=np.uint64)
        for batch in features.batches(texts, READING_BATCH):
            prints[batch] = features.fingerprints(texts[batch])
        # In order of fingerprint, which shuffles the rows and makes the result independent of their order.
        rows = len(texts) - 1 - np.unique(prints[::-1], return_index=True)[1]
        ledger = self.ledgers_.get(domain) or Ledger()
        rows = rows[(prints[rows] != 0) & (ledger.labels(prints[rows]) != labels[rows])]
        new, empty = int((ledger.labels(prints[rows]) == UNSEEN).sum()), int((prints == 0).sum())

        changed = [texts[row] for row in rows.tolist()]
        for batch in features.batches(changed, LEARNING_BATCH):
            self.ledgers_[domain] = ledger
            self._learn_batch(changed[batch], labels[rows[batch]], prints[rows[batch]], domain)
        return Learned(new, len(texts) - len(rows) - empty, len(rows) - new, empty, self._limit_ledgers())

    def forget(self, domain: str) -> None:
        """Take out all that `learn` has added to a domain since the model was last sealed."""
        if domain not in self.reviews_:
            remedy = suggest(domain, list(self.reviews_)) if self.reviews_ else "It has learned none."
            raise LifesentError(f"The model has no domain named {domain!r}. {remedy}")
        contribution = self._contribution(domain)
        if contribution is None:
            raise LifesentError(
                f"The domain {domain!r} is permanent in this model. To be without it, train a model from scratch."
            )
        self.evidence_.subtract(contribution)
        self._count(domain, -contribution.totals[0])
        del self.ledgers_[domain]
        if not self.reviews_[domain].any():
            del self.reviews_[domain]

    def domains(self) -> list[Domain]:
        """The learned domains, oldest first."""
        listed = []
        for name, reviews in self.reviews_.items():
            contribution = self._contribution(name)
            removable = 0 if contribution is None else int(contribution.totals[0].sum())
            listed.append(Domain(name, int(reviews[NEGATIVE]), int(reviews[POSITIVE]), removable))
        return listed

    def seal(self) -> Self:
        """Make every domain permanent, by dropping the contributions and the rows' fingerprints."""
        self.ledgers_ = {}
        return self

    def prune(self, max_features: int) -> Self:
        """Seal the model, and keep only the features that move the scores of its training reviews most."""
        if max_features < 1:
            raise LifesentError(f"max_features is {max_features}. Keep at least 1.")
        keys = self.evidence_.index.keys
        effect = np.square(self._weights(keys)) * self.evidence_.sums[:, COUNTS].sum(axis=1)
        effect[features.kinds_of(keys) >= features.Kind.OWN_INTERCEPT] = np.inf
        kept = np.argsort(-effect, kind="stable")[:max_features]
        # Sorted keys compress better.
        self.evidence_.keep(kept[np.argsort(keys[kept])])
        return self.seal()

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        return sigmoid(self.calibration_.log_odds(self._score(reviews)))

    def explain(self, text: str, domain: str = "") -> Explanation:
        """The parts of the text, with contributions that sum to the log-odds of `predict_proba`."""
        slope, intercept = self.calibration_.slope, self.calibration_.intercept
        return explain(text, domain, self.settings, lambda keys: slope * self._weights(keys), intercept)

    def word_contributions(self, review: Review) -> np.ndarray:
        """The exact explanation of the joined tokens, with each span's part spread over its characters."""
        text = " ".join(review.tokens)
        by_character = np.zeros(len(text) + 1)
        for span in self.explain(text, review.domain).spans:
            by_character[span.start : span.end] = span.contribution / (span.end - span.start)
        owners = np.repeat(np.arange(len(review.tokens)), np.array([len(token) + 1 for token in review.tokens], int))
        return np.bincount(owners, by_character[: len(owners)])

    def known_share(self, texts: Sequence[str]) -> np.ndarray:
        """The share of each text's words that the model knows, marks and negations aside; 0 if it has none."""
        shares = np.zeros(len(texts))
        for batch in features.batches(texts, READING_BATCH):
            tokens, count = tokenise(texts[batch]), batch.stop - batch.start
            plain, negated = features.word_keys(tokens)
            known = self.evidence_.index.find(plain) != ABSENT
            known[~known] = self.evidence_.index.find(negated[~known]) != ABSENT
            words = ~features.is_among(tokens, [*MARKS, *features.NEGATIONS])
            totals = np.bincount(tokens.text, words, count)
            shares[batch] = np.bincount(tokens.text, known & words, count) / np.maximum(totals, 1)
        return shares

    def get_state(self) -> State:
        return {
            "evidence": self.evidence_.get_state(),
            "calibration": asdict(self.calibration_),
            "reviews": {name: reviews.tolist() for name, reviews in self.reviews_.items()},
            "ledgers": {name: ledger.get_state() for name, ledger in self.ledgers_.items()},
        }

    def set_state(self, state: State) -> None:
        self.evidence_ = Evidence.from_state(state["evidence"])
        self.calibration_ = Calibration(**state["calibration"])
        self.reviews_ = {name: np.array(reviews) for name, reviews in state["reviews"].items()}
        self.ledgers_ = {name: Ledger.from_state(ledger) for name, ledger in state["ledgers"].items()}

    def _weights(self, keys: np.ndarray) -> np.ndarray:
        return posterior.weights(self.evidence_, keys, self.settings)

    def _score(self, reviews: Sequence[Review]) -> np.ndarray:
        if not self._scorer.is_for(self.evidence_, self.settings):
            self._scorer = Scorer(self.evidence_, self.settings)
        domains = [review.domain if review.domain in self.reviews_ else "" for review in reviews]
        return self._scorer([review.text for review in reviews], domains)

    def _learn_batch(self, texts: Sequence[str], labels: np.ndarray, prints: np.ndarray, domain: str) -> None:
        ledger = self.ledgers_[domain]
        wrong = np.flatnonzero(ledger.labels(prints) != UNSEEN)
        if len(wrong):
            design = features.design([texts[row] for row in wrong.tolist()], [domain] * len(wrong), self.settings)
            reached, influence = ledger.reached(prints[wrong], design), ledger.influence(prints[wrong])
            old_labels = ledger.labels(prints[wrong])
            self._add(posterior.retract(self.evidence_, design, reached, old_labels, influence, self.settings), domain)
        design = features.design(texts, [domain] * len(texts), self.settings)
        lesson, influence = posterior.study(self.evidence_, design, labels, self.settings)
        self._add(lesson, domain)
        ledger.record(prints, labels, influence)

    def _add(self, lesson: posterior.Lesson, domain: str) -> None:
        self.evidence_.add(*lesson)
        self.ledgers_[domain].add(lesson)
        self._count(domain, lesson.totals[0])

    def _count(self, domain: str, reviews: np.ndarray) -> None:
        self.reviews_[domain] = self.reviews_.get(domain, 0) + reviews

    def _contribution(self, domain: str) -> Evidence | None:
        return self.ledgers_[domain].contribution if domain in self.ledgers_ else None

    def _limit_ledgers(self) -> tuple[str, ...]:
        """Drop the oldest contributions until the rest fit in `max_removable`, and name their domains."""
        excess = sum(ledger.size for ledger in self.ledgers_.values()) - self.settings.max_removable
        dropped = []
        for name, ledger in self.ledgers_.items():
            if excess > 0 and ledger.size:
                excess -= ledger.size
                ledger.contribution = None
                dropped.append(name)
        return tuple(dropped)


def _checked_labels(labels: Sequence[int] | np.ndarray, count: int) -> np.ndarray:
    if len(labels) != count:
        raise LifesentError(f"There are {count} texts and {len(labels)} labels. Give one label for each text.")
    for row, label in enumerate(labels, start=1):
        if label not in (NEGATIVE, POSITIVE):
            raise LifesentError(f"Row {row} has the label {label!r}. Use 0 for negative and 1 for positive.")
    return np.array(labels, dtype=np.int64)
