"""LLV, LNB and LSC against plain loops over their formulas."""

from collections import Counter
from copy import deepcopy
from math import exp, log

import numpy as np
import pytest

from lifesent.corpus.review import Review
from lifesent.methods.contract import Task
from lifesent.methods.table import create, restore
from support.word_soup import word_soup

SMOOTHING = 0.1
DOMAINS = {name: word_soup(name, seed, 30 + seed) for seed, name in enumerate("abcd")}
EVERYTHING = [review for reviews in DOMAINS.values() for review in reviews]
PROBES = [review for seed, name in enumerate(["a", "d", "new"]) for review in word_soup(name, 10 + seed, 20)]
LIFELONG = ["llv", "lnb", "lsc"]


class Table:
    def __init__(self, reviews):
        sides = [[review for review in reviews if review.label == label] for label in (0, 1)]
        self.n = [Counter(word for review in side for word in review.tokens) for side in sides]
        self.words = {*self.n[0], *self.n[1]}
        self.z = [SMOOTHING * len(self.words) + counts.total() for counts in self.n]
        self.prior = log((len(sides[1]) + 0.5) / (len(sides[0]) + 0.5))

    def ratio(self, word, shares=(1, 1)):
        negative, positive = ((SMOOTHING + shares[c] * self.n[c][word]) / self.z[c] for c in (0, 1))
        return positive / negative

    def is_strong(self, word):
        return word in self.words and not 1 / 3 < self.ratio(word) < 3

    def p_positive(self, review):
        return logistic(self.prior + sum(log(self.ratio(word)) for word in review.tokens if word in self.words))


def logistic(margin):
    return 1 / (1 + exp(-margin))


def learned(name, **settings):
    model = create(name, settings)
    for domain in "abc":
        model.remember(Task(DOMAINS[domain]))
    return model.fit(Task(DOMAINS["d"]))


def test_llv_averages_the_domains_probabilities():
    tables = [Table(reviews) for reviews in DOMAINS.values()]
    expected = [np.mean([table.p_positive(review) for table in tables]) for review in PROBES]
    np.testing.assert_allclose(learned("llv").predict_proba(PROBES), expected)


@pytest.mark.parametrize("prior", ["target", "last-word"])
def test_lnb_follows_its_three_rules_for_earlier_last_and_unseen_domains(prior):
    everything, rules_used, expected = Table(EVERYTHING), set(), []
    for review in PROBES:
        target = Table(DOMAINS.get(review.domain, []))
        other = Table([known for known in EVERYTHING if known.domain != review.domain])
        voters = [Table(reviews) for domain, reviews in DOMAINS.items() if domain != review.domain]
        margin, served = 0, everything
        for word in (word for word in review.tokens if word in everything.words):
            ratios = [voter.ratio(word) for voter in voters if word in voter.words]
            votes = sum(ratio <= 1 / 2 for ratio in ratios), sum(ratio >= 2 for ratio in ratios)
            if max(votes) >= 2:
                rule, served, shares = 1, other, [vote / sum(votes) for vote in votes]
            else:
                rule, served, shares = (2, target, (1, 1)) if target.is_strong(word) else (3, everything, (1, 1))
            margin += log(served.ratio(word, shares))
            rules_used.add(rule)
        if prior == "target":
            served = target if target.words else everything
        expected.append(logistic(margin + served.prior))
    assert rules_used == {1, 2, 3}
    np.testing.assert_allclose(learned("lnb", min_votes=2, prior=prior).predict_proba(PROBES), expected)


def lsc_by_loops(epochs, tolerance):
    """The tuned table, and the number of epochs that it took."""
    x, target, past = Table(EVERYTHING), Table(DOMAINS["d"]), [Table(DOMAINS[domain]) for domain in "abc"]
    x.prior = target.prior
    general, specific = {}, {}
    for word in x.words:
        votes = Counter(int(table.ratio(word) >= 1) for table in past if word in table.words)
        if max(votes[0], votes[1]) >= 2:
            general[word] = [votes[c] / votes.total() * x.n[c][word] for c in (0, 1)]
        elif target.is_strong(word):
            kappa, total = target.ratio(word) * x.z[1] / x.z[0], x.n[0][word] + x.n[1][word]
            specific[word] = [total / (1 + kappa), total * kappa / (1 + kappa)]
    assert general and specific
    anchors, previous = general | specific, np.inf
    shuffled = [DOMAINS["d"][index] for index in np.random.default_rng(0).permutation(len(DOMAINS["d"]))]
    for epoch in range(1, epochs + 1):
        for review in shuffled:
            error, gradients = x.p_positive(review) - review.label, {}
            for word, n in Counter(review.tokens).items():
                for c, sign in ((0, -1), (1, 1)):
                    fit = sign * error * (n / (SMOOTHING + x.n[c][word]) - len(review.tokens) / x.z[c])
                    gradients[c, word] = fit + (0.1 * (x.n[c][word] - anchors[word][c]) if word in anchors else 0)
            for (c, word), gradient in gradients.items():
                x.n[c][word] = max(0, x.n[c][word] - 5 / (1 + 0.1 * 5 * 0.1 * epoch) * gradient)
            x.z = [SMOOTHING * len(x.words) + counts.total() for counts in x.n]
        objective = np.mean([(2 * review.label - 1) * (2 * x.p_positive(review) - 1) for review in shuffled])
        objective += sum(0.05 * (x.n[c][word] - anchors[word][c]) ** 2 for word in anchors for c in (0, 1))
        if abs(objective - previous) <= tolerance:
            break
        previous = objective
    return x, epoch


@pytest.mark.parametrize(("epochs", "stops_early"), [(1, False), (100, True)])
def test_lsc_equals_plain_gradient_descent(epochs, stops_early):
    table, taken = lsc_by_loops(epochs, tolerance=0.1)
    assert (taken < epochs) == stops_early
    model = learned("lsc", min_votes=2, epochs=epochs, tolerance=0.1)
    np.testing.assert_allclose(model.predict_proba(PROBES), [table.p_positive(review) for review in PROBES], rtol=1e-6)


def test_lsc_trains_on_a_review_whose_product_of_ratios_would_overflow():
    train = [Review("a", 0, "", [["good"] * 3000 + ["bad"] * 3000], 1), Review("a", 1, "", [["bad"] * 3000], 0)]
    assert create("lsc").fit(Task(train)).predict(train).tolist() == [1, 0]


@pytest.mark.parametrize("name", ["lnb", "lsc"])
def test_a_target_without_labels_gets_naive_bayes_on_all_counts(name):
    probes = word_soup("new", 9)
    expected = [Table(EVERYTHING).p_positive(review) for review in probes]
    np.testing.assert_allclose(learned(name).fit(Task([])).predict_proba(probes), expected)


@pytest.mark.parametrize("min_count", [1, 6])
@pytest.mark.parametrize("name", LIFELONG)
def test_learning_a_domain_in_steps_equals_learning_it_at_once(name, min_count):
    settings = {"min_count": min_count} | ({} if name == "llv" else {"min_votes": 2})
    stepwise = create(name, settings).remember(Task(DOMAINS["a"][:11])).remember(Task(DOMAINS["b"]))
    stepwise = restore(stepwise.export()).remember(Task(DOMAINS["a"][11:])).remember(Task(DOMAINS["c"]))
    stepwise.fit(Task(DOMAINS["d"]))
    np.testing.assert_allclose(stepwise.predict_proba(PROBES), learned(name, **settings).predict_proba(PROBES))


@pytest.mark.parametrize("name", LIFELONG)
def test_a_copy_shares_the_tables_and_learns_on_its_own(name):
    model = learned(name)
    before, branch = model.predict_proba(PROBES), deepcopy(model)
    assert branch.memory_ is model.memory_
    branch.fit(Task(word_soup("a", 7))).fit(Task(word_soup("new", 8)))
    assert not np.allclose(branch.predict_proba(PROBES), before)
    np.testing.assert_array_equal(model.predict_proba(PROBES), before)
