"""Forgetting, and EWC and replay against it."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import torch

from lifesent.corpus.review import labels_of
from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.remedies import Past, Remedies, fisher_information
from lifesent.methods.table import load
from support.toy import FILLERS, review, tiny, toy_reviews, toy_task

# By label. What praises a pan blames a bag. A bag's review has a second clue, so one network can get both right.
PANS = ("poor", "solid")
BAGS = ("solid broke", "poor love")


def conflicting(domain, words, size, seed):
    random = np.random.default_rng(seed)

    def text(label):
        return " ".join([*random.choice(FILLERS[:3], random.integers(3)), words[label], "."])

    return [review(text(row % 2), row % 2, domain, row) for row in range(size)]


def with_mistakes(reviews):
    """As in real data. A network that is sure of every review has no Fisher information for EWC to use."""
    return [replace(one, label=1 - one.label) if one.row % 7 == 6 else one for one in reviews]


@cache
def pans_then_bags(seed, replayed=0, **settings):
    """The accuracy on pans just after learning them, and on pans and on bags at the end."""
    model = tiny("blan", seed, carry_weights=True, tune_vectors=True, learning_rate=0.02, **settings)
    pans, bags = with_mistakes(conflicting("pans", PANS, 48, seed=1)), with_mistakes(conflicting("bags", BAGS, 48, seed=2))

    def accuracy(domain, words):
        test = conflicting(domain, words, 60, seed=3)
        return (model.predict(test) == labels_of(test)).mean()

    model.fit(toy_task(pans, validation=[], knowledge=None))
    learned = accuracy("pans", PANS)
    model.fit(toy_task(bags, validation=[], knowledge=None, replayed=pans[:replayed]))
    return np.array([learned, accuracy("pans", PANS), accuracy("bags", BAGS)])


def mean_of_seeds(**options):
    return np.mean([pans_then_bags(seed, **options) for seed in range(3)], axis=0)


def test_without_a_remedy_a_conflicting_domain_erases_the_one_before():
    learned, kept, new = mean_of_seeds()
    assert min(learned, new) > 0.95
    assert kept < 0.3


@pytest.mark.parametrize("remedy", [{"replayed": 8}, {"ewc": 10_000.0}])
def test_each_remedy_forgets_less_and_still_learns_the_new_domain(remedy):
    _, kept, new = mean_of_seeds(**remedy)
    assert kept > mean_of_seeds()[1] + 0.4
    assert new > 0.75
