"""Training targets: the labels, and TSN's blend of them with a teacher's probabilities."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from lifesent.corpus.review import Review, by_domain, labels_of
from lifesent.methods.contract import Method, Task, log_odds
from lifesent.methods.decision import sigmoid
from lifesent.methods.neural.network_settings import TrainingSettings


class TrainingTargets(NamedTuple):
    reviews: Sequence[Review]
    targets: np.ndarray
    weights: np.ndarray


def class_weights(labels: np.ndarray, balanced: bool) -> np.ndarray:
    """The weight of each class, such that the reviews' mean weight is 1."""
    counts = np.bincount(labels, minlength=2)
    return counts.sum() / (2 * counts) if balanced and counts.all() else np.ones(2)


def training_targets(
    task: Task, settings: TrainingSettings, new_teacher: Callable[[], Method[Any]], seed: int
) -> TrainingTargets:
    """Cross-entropy is linear in its target, so (1 − π) CE(label) + π CE(teacher) is the CE of the blended target.

    A review without a label has the second term alone.
    """
    labels = labels_of(task.train)
    reviews, targets, weights = list(task.train), labels.astype(np.float64), np.ones(len(labels))
    if settings.is_taught and reviews:
        extra = [*(task.unlabelled() if settings.unlabelled else ()), *recombine(reviews, settings.augment, seed)]
        soft = sigmoid(log_odds(_teach(task, extra, settings.teacher_folds, new_teacher, seed)) / settings.temperature)
        targets = np.append((1 - settings.pi) * targets + settings.pi * soft[: len(labels)], soft[len(labels) :])
        weights = np.append(weights, np.full(len(extra), settings.pi))
        reviews += extra
    negative_weight, positive_weight = class_weights(labels, settings.class_weights)
    mass = positive_weight * targets + negative_weight * (1 - targets)
    return TrainingTargets(reviews, positive_weight * targets / mass, weights * mass)


def recombine(reviews: Sequence[Review], per_review: float, seed: int) -> list[Review]:
    """Unlabelled reviews, each a run of sentences from one review joined to a run from another of its domain."""
    random = np.random.default_rng(seed)

    def excerpt(group: Sequence[Review]) -> Sequence[Sequence[str]]:
        sentences = group[int(random.integers(len(group)))].sentences
        start = int(random.integers(max(len(sentences), 1)))
        return sentences[start : start + int(random.integers(1, 4))]

    made = []
    for domain, group in by_domain(reviews).items():
        for _ in range(round(per_review * len(group))):
            sentences = [*excerpt(group), *excerpt(group)]
            made.append(Review(domain, -1, " ".join(" ".join(sentence) for sentence in sentences), sentences))
    return made


def _teach(
    task: Task, extra: Sequence[Review], folds: int, new_teacher: Callable[[], Method[Any]], seed: int
) -> np.ndarray:
    """The teacher's probabilities for the training reviews, then for `extra`."""
    if folds == 1 or len(task.train) < folds:
        return new_teacher().fit(task).predict_proba([*task.train, *extra])
    fold_of = np.random.default_rng(seed).permutation(len(task.train)) % folds
    taught = np.empty(len(task.train))
    for fold in range(folds):
        seen, unseen = (list(compress(task.train, part)) for part in (fold_of != fold, fold_of == fold))
        taught[fold_of == fold] = new_teacher().fit(replace(task, train=seen)).predict_proba(unseen)
    return np.append(taught, new_teacher().fit(task).predict_proba(extra) if extra else [])
