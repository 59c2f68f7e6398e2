"""The inner loops of LSC's stochastic gradient descent on virtual counts, compiled with numba."""

import math

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE
from lifesent.methods.jit import cached_jit

Ragged = tuple[np.ndarray, ...]
"""The place at which each review starts, then arrays that hold all reviews end to end."""


@cached_jit(error_model="numpy")
def _p_positive(
    virtual: np.ndarray, denominators: np.ndarray, ids: np.ndarray, prior: float, smoothing: float
) -> float:
    margin = prior + len(ids) * math.log(denominators[NEGATIVE] / denominators[POSITIVE])
    # A logarithm for each word would be most of the cost, so ratios are multiplied for as long as that is safe.
    product = 1.0
    for word in ids:
        product *= (smoothing + virtual[word, POSITIVE]) / (smoothing + virtual[word, NEGATIVE])
        if not 1e-200 < product < 1e200:
            margin += math.log(product)
            product = 1.0
    return 0.5 + 0.5 * math.tanh((margin + math.log(product)) / 2)


@cached_jit(error_model="numpy")
def run_epoch(
    virtual: np.ndarray,
    denominators: np.ndarray,
    goals: np.ndarray,
    pull: np.ndarray,
    tokens: Ragged,
    bags: Ragged,
    labels: np.ndarray,
    prior: float,
    smoothing: float,
    rate: float,
) -> None:
    """One step on each review in turn, changing `virtual` and `denominators` in place."""
    token_starts, token_ids = tokens
    bag_starts, bag_ids, bag_repeats = bags
    for row, label in enumerate(labels):
        ids = token_ids[token_starts[row] : token_starts[row + 1]]
        error = _p_positive(virtual, denominators, ids, prior, smoothing) - label
        bag = slice(bag_starts[row], bag_starts[row + 1])
        words, repeats = bag_ids[bag], bag_repeats[bag]
        for side in (NEGATIVE, POSITIVE):
            signed_error = error if side == POSITIVE else -error
            share, change = len(ids) / denominators[side], 0.0
            for place, word in enumerate(words):
                old = virtual[word, side]
                gradient = signed_error * (repeats[place] / (smoothing + old) - share)
                new = max(0.0, old - rate * (gradient + pull[word] * (old - goals[word, side])))
                virtual[word, side] = new
                change += new - old
            denominators[side] += change


@cached_jit(error_model="numpy")
def objective(
    virtual: np.ndarray,
    denominators: np.ndarray,
    goals: np.ndarray,
    pull: np.ndarray,
    tokens: Ragged,
    labels: np.ndarray,
    prior: float,
    smoothing: float,
) -> float:
    """The mean of P(true class) - P(other class), plus the penalty."""
    starts, ids = tokens
    lead = penalty = 0.0
    for row, label in enumerate(labels):
        p_positive = _p_positive(virtual, denominators, ids[starts[row] : starts[row + 1]], prior, smoothing)
        lead += (2 * label - 1) * (2 * p_positive - 1)
    for word in range(len(pull)):
        for side in (NEGATIVE, POSITIVE):
            penalty += pull[word] / 2 * (virtual[word, side] - goals[word, side]) ** 2
    return lead / len(labels) + penalty
