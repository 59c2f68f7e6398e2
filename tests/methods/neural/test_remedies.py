"""Forgetting, and EWC and replay against it."""

from functools import cache

import numpy as np
import pytest
import torch

from lifesent.corpus.review import labels_of
from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.remedies import Past, Remedies, fisher_information
from lifesent.methods.table import load
from support.toy import FILLERS, review, tiny, toy_reviews, toy_task

# Pans should be solid, and bags should not: only the word that names the product tells which is meant.
PANS = {"product": "lid", "praise": "solid", "blame": "poor"}
BAGS = {"product": "strap", "praise": "poor", "blame": "solid"}


def conflicting(domain, words, size, seed):
    random = np.random.default_rng(seed)

    def text(label):
        opinion = words["praise" if label else "blame"]
        return " ".join([*random.choice(FILLERS[:3], random.integers(3)), words["product"], opinion, "."])

    return [review(text(row % 2), row % 2, domain, row) for row in range(size)]


@cache
def pans_then_bags(seed, replayed=0, **settings):
    """The accuracy on pans just after learning them, and on pans and on bags at the end."""
    model = tiny("blan", seed, carry_weights=True, **settings)
    pans, bags = conflicting("pans", PANS, 48, seed=1), conflicting("bags", BAGS, 48, seed=2)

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


@pytest.mark.parametrize("remedy", [{"replayed": 8}, {"ewc": 1000.0}])
def test_each_remedy_forgets_less_and_still_learns_the_new_domain(remedy):
    _, kept, new = mean_of_seeds(**remedy)
    assert kept > mean_of_seeds()[1] + 0.4
    assert new > 0.9
