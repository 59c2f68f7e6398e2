"""Lifelong attention over the words and sentences of reviews: BLAN's Eq. 3, 5 and 11."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from lifesent.corpus.review import Review, labels_of
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.text.vocabulary import RaggedText

SentenceRule = Literal["product", "geometric-mean"]
Scaling = Literal["sum", "mean", "log"]


def word_weights(alpha: np.ndarray, text: RaggedText, scaling: Scaling) -> np.ndarray:
    """Eq. 5: the softmax, within each sentence, of its words' Eq. 2 values (tokens, 2)."""
    if scaling == "log":
        # The softmax of the logarithms is each value's share of their sum.
        return _normalise(alpha, text.sentence_lengths)
    return _normalise(np.exp(alpha - _spread(np.maximum, alpha, text.sentence_lengths)), text.sentence_lengths)


def sentence_weights(alpha: np.ndarray, text: RaggedText, rule: SentenceRule) -> np.ndarray:
    """Eq. 3 and 11: the softmax, within each review, of its sentences' products of `alpha`."""
    log_beta = _reduce(np.add, np.log(alpha), text.sentence_lengths)
    if rule == "geometric-mean":
        log_beta /= text.sentence_lengths[:, None]
    log_largest = _spread(np.maximum, log_beta, text.review_lengths)
    # The products overflow, but softmax needs only each one's gap to the largest, and an infinite gap is weight 0.
    with np.errstate(divide="ignore", over="ignore"):
        gap = np.exp(log_largest + np.log(-np.expm1(log_beta - log_largest)))
    return _normalise(np.exp(-gap), text.review_lengths)


def target_counts(
    knowledge: KnowledgeBase, reviews: Sequence[Review], targets: Sequence[str], text: RaggedText, folds: int
) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Yield a target, the positions of some of its tokens, and the target's counts that those tokens may read.

    `text` holds the reviews' ids in the knowledge base. A training review inflates its own words' ratios, so with
    `folds` above 1 each labelled review reads counts from which its own fold is taken out.
    """
    review_of_token = np.repeat(np.arange(len(reviews)), text.review_tokens)
    names, target_of_review = np.unique(np.array(targets, dtype=object), return_inverse=True)
    target_of_token = target_of_review[review_of_token]
    fold_of_review = np.array([index % folds if one.label is not None else -1 for index, one in enumerate(reviews)])
    for number, target in enumerate(names):
        positions, counts = np.flatnonzero(target_of_token == number), knowledge.counts(target)
        if folds == 1:
            yield target, positions, counts
            continue
        for fold in np.unique(fold_of_review[review_of_token[positions]]):
            held_out, others = positions[fold_of_review[review_of_token[positions]] == fold], counts.copy()
            if fold >= 0:
                members, member_of_token = np.unique(review_of_token[held_out], return_inverse=True)
                labels = labels_of([reviews[member] for member in members])[member_of_token]
                np.subtract.at(others, (text.ids[held_out], labels), 1)
            # Words below the cut-off were never counted, so they must not go negative.
            yield target, held_out, np.maximum(others, 0)


def _reduce(operation: np.ufunc, values: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return operation.reduceat(values, np.cumsum(lengths) - lengths, axis=0)


def _spread(operation: np.ufunc, values: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return np.repeat(_reduce(operation, values, lengths), lengths, axis=0)


def _normalise(values: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return values / _spread(np.add, values, lengths)
