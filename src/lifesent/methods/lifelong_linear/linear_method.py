"""`lifelong-linear`: a linear model of raw text that learns one domain at a time and keeps no text."""

from collections.abc import Iterable, Sequence
from copy import copy, deepcopy
from dataclasses import asdict
from typing import Self

import numpy as np

from lifesent.config import suggest
from lifesent.corpus.review import DEFAULT_DOMAIN, NEGATIVE, POSITIVE, Review, by_domain, labels_of
from lifesent.errors import LifesentError
from lifesent.methods.abilities import Domain, Learned, Lesson, Standing
from lifesent.methods.contract import Method, Task, log_odds
from lifesent.methods.decision import sigmoid
from lifesent.methods.explanation import Explanation
from lifesent.methods.lifelong_linear import features, posterior
from lifesent.methods.lifelong_linear.balance import TERMS, BaseRates, review_weights, terms_of
from lifesent.methods.lifelong_linear.calibration import Calibration
from lifesent.methods.lifelong_linear.evidence import COUNTS, FeatureSums
from lifesent.methods.lifelong_linear.ledger import UNSEEN, Ledger
from lifesent.methods.lifelong_linear.lessons import checked_lesson, distinct_rows_by_domain, part, rows_by_domain
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.methods.lifelong_linear.text_scorer import TextScorer
from lifesent.methods.lifelong_linear.word_shares import explain
from lifesent.storage.bundle import State
from lifesent.text import batching
from lifesent.text.fingerprints import fingerprints
from lifesent.text.tokenizer import Tokenizer

LEARNING_BATCH = 6_000_000
"""Characters in a batch. Learning is best on all that memory allows."""


class LifelongLinear(Method[LifelongSettings]):
    """`fit` adds reviews for good. `learn` also records each one, so that it can be corrected or forgotten."""

    Settings = LifelongSettings
    supported = ("alone", "knowledge", "pooled")
    sequential = True
    reads_raw_text = True

    def __init__(self, settings: LifelongSettings, seed: int = 0, tokenizer: Tokenizer | None = None) -> None:
        super().__init__(settings, seed, tokenizer)
        self.evidence_ = FeatureSums()
        self.calibration_ = Calibration()
        self.reviews_: dict[str, np.ndarray] = {}
        """Each domain's number of reviews, by label."""
        self.ledgers_: dict[str, Ledger] = {}
        self.base_rates_ = BaseRates()
        self._scorer = TextScorer(self.evidence_, settings)

    def fit(self, task: Task) -> Self:
        # Shuffled, so that no batch of a sorted corpus holds one class or one domain.
        train = [task.train[place] for place in np.random.default_rng(self.seed).permutation(len(task.train))]
        texts, domains = [review.text for review in train], [review.domain for review in train]
        labels = labels_of(train)
        for batch in batching.batches(texts, LEARNING_BATCH):
            design = features.design(texts[batch], domains[batch], self.settings)
            self.evidence_.add(*posterior.study(self.evidence_, design, labels[batch], self.settings).change())
        for name, reviews in by_domain(task.train).items():
            self._count(name, np.bincount(labels_of(reviews), minlength=2))
        if task.validation and self.settings.calibrated:
            self.calibration_ = self.calibration_.extended(self._score(task.validation), labels_of(task.validation))
            self.threshold_ = self.calibration_.threshold()
        return self

    def learn(self, texts: Sequence[str], labels: Sequence[int] | np.ndarray, domain: str | Sequence[str]) -> Learned:
        """Add rows to one domain, or each row to its own. A text that it has changes nothing, unless its label differs.

        Texts are the same if their tokens are. Of several labels for one text in one call, the last counts.
        """
        texts, labels, domains = checked_lesson(texts, labels, domain)
        prints = fingerprints(texts)
        due: list[int] = []
        new = corrected = 0
        for name, rows in distinct_rows_by_domain(domains, prints).items():
            standing = self.standing(prints[rows], labels[rows], name)
            due += rows[standing.due].tolist()
            new += int(standing.new.sum())
            corrected += int(standing.corrected.sum())

        for batch in batching.batches([texts[row] for row in due], LEARNING_BATCH):
            self._learn_batch(part(Lesson(texts, labels, domains), due[batch]), prints[due[batch]])
        empty = int(np.count_nonzero(prints == 0))
        repeated = len(texts) - new - corrected - empty
        return Learned(new, repeated, corrected, empty, self._limit_ledgers())

    def standing(self, fingerprints: np.ndarray, labels: np.ndarray, domain: str) -> Standing:
        if (ledger := self.ledgers_.get(domain)) is None:
            every = np.ones(len(labels), dtype=bool)
            return Standing(new=every, corrected=~every, set_aside=~every, due=every)
        known = ledger.labels(fingerprints)
        new = known == UNSEEN
        corrected = ~new & (known != labels)
        unstudied = new | ledger.is_set_aside(fingerprints)
        set_aside = ~new & unstudied & ~ledger.terms(fingerprints).any(axis=1)
        has_both_classes = np.bincount(labels[unstudied], minlength=2).all()
        return Standing(new, corrected, set_aside, due=corrected | (unstudied if has_both_classes else new))

    def rehearse(self, lessons: Iterable[Lesson]) -> Self:
        """A copy that has learned these new rows, for predicting only. It does not record them, which is quicker."""
        trained = deepcopy(copy(self).seal())
        for lesson in lessons:
            prints = fingerprints(lesson.texts)
            study, _, terms = trained._study(lesson, prints, corrected=np.zeros(len(prints), dtype=bool))
            trained.evidence_.add(*study.change())
            for name, rows in rows_by_domain(lesson.domains).items():
                trained._count(name, np.bincount(lesson.labels[rows], minlength=2))
                trained.base_rates_.add(name, terms[rows])
        return trained

    def withdraw(self, texts: Sequence[str], domain: str) -> None:
        """Take back those of these distinct rows that the domain has, as a correction does."""
        if domain in self.ledgers_:
            prints = fingerprints(texts)
            self.ledgers_[domain].strike(prints[self._take_back(texts, prints, domain) != UNSEEN])

    def forget(self, domain: str) -> None:
        """Take out all that `learn` has added to a domain since the last call of `seal`."""
        if domain not in self.reviews_:
            remedy = suggest(domain, list(self.reviews_)) if self.reviews_ else "It has learned none."
            raise LifesentError(f"The model has no domain named {domain!r}. {remedy}")
        ledger = self.ledgers_.get(domain)
        if ledger is None or ledger.contribution is None:
            raise LifesentError(
                f"The domain {domain!r} is permanent in this model. To be without it, train a model from scratch."
            )
        self.evidence_.subtract(ledger.contribution)
        self._count(domain, -ledger.removable)
        self.base_rates_.add(domain, -ledger.terms(ledger.fingerprints))
        del self.ledgers_[domain]
        if not self.reviews_[domain].any():
            del self.reviews_[domain]

    def domains(self) -> list[Domain]:
        listed = []
        for name, reviews in self.reviews_.items():
            removable = int(self.ledgers_[name].removable.sum()) if name in self.ledgers_ else 0
            listed.append(Domain(name, int(reviews[NEGATIVE]), int(reviews[POSITIVE]), removable))
        return listed

    def has_domain(self, name: str) -> bool:
        return name in self.reviews_

    def taught_domains(self) -> list[str]:
        """The domains that `learn` has added to since the last call of `seal`, oldest first."""
        return list(self.ledgers_)

    def taught_fingerprints(self) -> np.ndarray:
        return np.concatenate([np.zeros(0, np.uint64), *(ledger.fingerprints for ledger in self.ledgers_.values())])

    def make_permanent(self, domain: str) -> None:
        """Drop what would let a taught domain be forgotten. Its rows are still recognised."""
        if domain in self.ledgers_:
            self.ledgers_[domain].contribution = None

    def seal(self) -> Self:
        """Make every domain permanent, by dropping the contributions and the rows' fingerprints."""
        self.ledgers_ = {}
        return self

    def prune(self, max_features: int) -> Self:
        """Call `seal`, and keep only the features that move the scores of the training reviews most."""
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
        return self._p_positive(self._score(reviews), [review.domain for review in reviews])

    def explain(self, text: str, domain: str = "") -> Explanation:
        """The parts of the text, with contributions that sum to the log-odds of `predict_proba`."""
        slope, intercept = self.calibration_.slope, self.calibration_.intercept + self.base_rates_.lean(domain)
        return explain(text, domain, self.settings, lambda keys: slope * self._weights(keys), intercept)

    def score_covariance(self, texts: Sequence[str]) -> np.ndarray:
        """How unsure it is of each text's score, and how a label for one would move the others. Shape (n, n)."""
        design = features.design(texts, [""] * len(texts), self.settings)
        return posterior.score_covariance(self.evidence_, design, self.settings)

    def known_share(self, texts: Sequence[str]) -> np.ndarray:
        """The share of each text's words that the model knows, marks and negations aside; 0 if it has none."""
        return self._current_scorer().known_shares(texts)

    def expect(self, characters: int) -> None:
        """Load the compiled loops now, if this much text will repay it."""
        self._current_scorer().expect(characters)

    def score_texts(self, texts: Sequence[str], domains: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """`class_probabilities` and the `Unread` flags in one pass, with no `Review` for each text."""
        scores, unread = self._current_scorer().scores_and_flags(
            texts, self._if_learned(domains), self.ledgers_.values()
        )
        p_positive = self._p_positive(scores, domains)
        return np.column_stack([1 - p_positive, p_positive]), unread

    def get_state(self) -> State:
        return {
            "evidence": self.evidence_.get_state(),
            "calibration": asdict(self.calibration_),
            "reviews": {name: reviews.tolist() for name, reviews in self.reviews_.items()},
            "ledgers": {name: ledger.get_state() for name, ledger in self.ledgers_.items()},
            "base_rates": dict(sorted(self.base_rates_.sums.items())),
        }

    def set_state(self, state: State) -> None:
        self.evidence_ = FeatureSums.from_state(state["evidence"])
        self.calibration_ = Calibration(**state["calibration"])
        self.reviews_ = {name: np.array(reviews) for name, reviews in state["reviews"].items()}
        self.ledgers_ = {name: Ledger.from_state(ledger) for name, ledger in state["ledgers"].items()}
        self.base_rates_ = BaseRates(state["base_rates"])

    def _p_positive(self, scores: np.ndarray, domains: Sequence[str]) -> np.ndarray:
        return sigmoid(self.calibration_.log_odds(scores) + self.base_rates_.leans(domains))

    def _weights(self, keys: np.ndarray) -> np.ndarray:
        return posterior.weights(self.evidence_, keys, self.settings)

    def _score(self, reviews: Sequence[Review]) -> np.ndarray:
        domains = self._if_learned(review.domain for review in reviews)
        return self._current_scorer().scores([review.text for review in reviews], domains)

    def _current_scorer(self) -> TextScorer:
        if not self._scorer.is_for(self.evidence_, self.settings):
            self._scorer = TextScorer(self.evidence_, self.settings)
        return self._scorer

    def _if_learned(self, domains: Iterable[str]) -> list[str]:
        """Each domain, or "" for one that has no weights of its own."""
        return [name if name in self.reviews_ else "" for name in domains]

    def _learn_batch(self, lesson: Lesson, prints: np.ndarray) -> None:
        domain_rows = rows_by_domain(lesson.domains)
        corrected = np.zeros(len(prints), dtype=bool)
        domain_numbers = np.zeros(len(prints), dtype=np.int64)
        for number, (name, rows) in enumerate(domain_rows.items()):
            domain_numbers[rows] = number
            if name in self.ledgers_:
                old_labels = self._take_back([lesson.texts[row] for row in rows], prints[rows], name)
                corrected[rows] = (old_labels != UNSEEN) & (old_labels != lesson.labels[rows])
            else:
                self.ledgers_[name] = Ledger()

        study, studied, terms = self._study(lesson, prints, corrected)
        changes = study.changes_by(domain_numbers[studied], len(domain_rows))
        place_in_study = np.cumsum(studied) - 1
        for (name, rows), change in zip(domain_rows.items(), changes, strict=True):
            ledger, taken, left = self.ledgers_[name], rows[studied[rows]], rows[~studied[rows]]
            self.evidence_.add(*change)
            ledger.add(change)
            influence = posterior.Influence(*(values[place_in_study[taken]] for values in study.influence))
            ledger.record(prints[taken], lesson.labels[taken], influence)
            if len(left):
                ledger.set_aside(prints[left], lesson.labels[left])
            ledger.record_terms(prints[rows], terms[rows])
            self.base_rates_.add(name, terms[rows])
            self._count(name, np.bincount(lesson.labels[rows], minlength=2))

    def _take_back(self, texts: Sequence[str], prints: np.ndarray, domain: str) -> np.ndarray:
        """Undo those of these rows that the domain has. Gives each row's old label, or UNSEEN."""
        ledger = self.ledgers_[domain]
        old_labels = ledger.labels(prints)
        known = old_labels != UNSEEN
        self._count(domain, -np.bincount(old_labels[known], minlength=2))
        self.base_rates_.add(domain, -ledger.terms(prints))
        rows = np.flatnonzero(known & ~ledger.is_set_aside(prints))
        if len(rows):
            design = features.design([texts[row] for row in rows.tolist()], [domain] * len(rows), self.settings)
            reached, influence = ledger.reached(prints[rows], design), ledger.influence(prints[rows])
            change = posterior.retract(self.evidence_, design, reached, old_labels[rows], influence, self.settings)
            self.evidence_.add(*change)
            ledger.add(change)
        return old_labels

    def _study(
        self, lesson: Lesson, prints: np.ndarray, corrected: np.ndarray
    ) -> tuple[posterior.Study, np.ndarray, np.ndarray]:
        """Fit a lesson with its classes in balance.

        Also gives the mask of the rows that were not set aside, and what each row adds to its domain's base rate.
        """
        weights = np.ones(len(prints))
        # A model that has yet to meet both classes has nothing to lose.
        if self.settings.balanced and self.evidence_.totals[0].all():
            costs = posterior.class_costs(self.evidence_, lesson.labels, self.settings)
            # A correction must take effect, so it always counts in full.
            weights[~corrected] = review_weights(lesson.labels[~corrected], costs, prints[~corrected])
        whole = features.design(lesson.texts, lesson.domains, self.settings)
        studied = weights > 0
        texts, labels, domains = part(lesson, np.flatnonzero(studied).tolist())
        design = whole if studied.all() else features.design(texts, domains, self.settings)
        study = posterior.study(self.evidence_, design, labels, self.settings, weights[studied])
        return study, studied, self._base_rate_terms(lesson, whole, weights)

    def _base_rate_terms(self, lesson: Lesson, design: features.Design, weights: np.ndarray) -> np.ndarray:
        terms = np.zeros((len(weights), TERMS), np.int16)
        # Every file without a name falls in the default domain, so no one file's mix may speak for it.
        named = {name: rows for name, rows in rows_by_domain(lesson.domains).items() if name != DEFAULT_DOMAIN}
        if named and self.settings.domain_variance and self.evidence_.totals[0].all():
            before = self.calibration_.log_odds(design.dot(self._weights(design.keys)))
            threshold = float(log_odds(np.array(self.threshold_)))
            for rows in named.values():
                terms[rows] = terms_of(before[rows], lesson.labels[rows], weights[rows], threshold)
        return terms

    def _count(self, domain: str, reviews: np.ndarray) -> None:
        self.reviews_[domain] = self.reviews_.get(domain, 0) + reviews

    def _limit_ledgers(self) -> tuple[str, ...]:
        """Drop the oldest contributions until the rest fit in `max_removable`, and name their domains."""
        excess = sum(ledger.size for ledger in self.ledgers_.values()) - self.settings.max_removable
        dropped = []
        for name, ledger in self.ledgers_.items():
            if excess > 0 and ledger.size:
                excess -= ledger.size
                self.make_permanent(name)
                dropped.append(name)
        return tuple(dropped)
