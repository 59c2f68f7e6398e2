"""Forgetting, and EWC and replay against it."""

from dataclasses import replace
from functools import cache
from itertools import product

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
    pans, bags = (
        with_mistakes(conflicting("pans", PANS, 48, seed=1)),
        with_mistakes(conflicting("bags", BAGS, 48, seed=2)),
    )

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


def small_blan(**settings):
    return tiny("blan", carry_weights=True, tune_vectors=True, epochs=1, **settings).fit(toy_task())


def test_the_fisher_information_is_the_expected_squared_gradient_of_the_log_likelihood():
    model = small_blan()
    network, examples = model.network_.eval(), model.encode(toy_reviews(size=3))
    expected = {name: 0 for name, _ in network.named_parameters()}
    for index, sign in product(range(3), (-1, 1)):
        network.zero_grad()
        likelihood = (sign * network(Batch(examples.take(np.array([index])), torch.device("cpu")))[0]).sigmoid()
        likelihood.log().backward()
        for name, weight in network.named_parameters():
            expected[name] += likelihood.item() * weight.grad.to_dense().numpy() ** 2 / 3
    for name, values in fisher_information(network, examples, model.settings, seed=0).items():
        assert values == pytest.approx(expected[name], rel=1e-3, abs=1e-9), name


def test_ewc_adds_the_gradient_of_its_penalty():
    model = small_blan(ewc=7.0)
    network = model.network_
    remedies = Remedies(network, Past(model.importance_), model.settings, seed=0)
    network.output.weight.grad = torch.zeros_like(network.output.weight)
    network.words.weight.grad = torch.zeros_like(network.words.weight).index_fill(0, torch.tensor([2]), 1).to_sparse(1)
    with torch.no_grad():
        network.output.weight += 0.5
        network.words.weight += 0.5
    remedies.add_gradients()
    assert network.output.weight.grad.numpy() == pytest.approx(3.5 * model.importance_["output.weight"], rel=1e-4)
    assert network.words.weight.grad.values()[0].numpy() == pytest.approx(
        1 + 3.5 * model.importance_["words.weight"][2]
    )


def test_a_reloaded_model_goes_on_consolidating_as_the_original_does(tmp_path):
    model = small_blan(ewc=1000.0, ewc_reviews=5)
    model.save(tmp_path)
    task = toy_task(toy_reviews("mugs", seed=3))
    first, second = (one.fit(task).predict_proba(toy_reviews()) for one in (model, load(tmp_path)))
    assert np.array_equal(first, second)
    assert not np.array_equal(first, small_blan().fit(task).predict_proba(toy_reviews()))


def test_replayed_reviews_are_not_counted_again_and_are_part_of_a_checkpoint(tmp_path):
    task = toy_task(toy_reviews("mugs", seed=3), checkpoints=tmp_path)
    replaying = replace(task, replayed=toy_reviews(size=4))
    plain, replayed = (small_blan().fit(one).knowledge_.counts("pans") for one in (task, replaying))
    assert np.array_equal(plain, replayed)
    plain, replayed = (tiny("srk", epochs=1).fit(one).predict_proba(toy_reviews()) for one in (task, replaying))
    assert not np.array_equal(plain, replayed)


def test_an_encoder_with_carried_weights_goes_on_from_them():
    model = tiny("encoder", carry_weights=True).fit(toy_task()).fit(toy_task([], validation=[]))
    assert (model.predict(toy_reviews(seed=2)) == labels_of(toy_reviews(seed=2))).mean() > 0.9
