"""What each setting hands a method."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import ClassVar

import numpy as np
import pytest

from lifesent.config import Config
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods.contract import Method
from lifesent.research.protocol import FoldInputs, Protocol
from lifesent.research.runs import Run, replicate_seed
from support.toy import review, toy_reviews

DOMAINS = list("abcdefgh")
CORPUS = {
    name: [(one.row % 10, one) for one in toy_reviews(name, 40)]
    + [(tenth, review("so so", None, name, 40 + tenth)) for tenth in range(10)]
    for name in DOMAINS
}
KNOWLEDGE = KnowledgeBase().learn(
    [one for name in DOMAINS for tenth, one in CORPUS[name] if tenth > 1 and one.row < 40]
)
INPUTS = FoldInputs(0, DOMAINS, CORPUS.get, KNOWLEDGE, {None: lambda: "corpus", "a": lambda: "own"})


class Spy(Method):
    fits: ClassVar[list] = []

    def __init__(self):
        super().__init__(Config())
        self.tasks = ()

    def __deepcopy__(self, memo):
        copy = type(self)()
        copy.tasks = self.tasks
        return copy

    def fit(self, task):
        self.tasks += (task,)
        Spy.fits.append(task)
        return self

    def predict_proba(self, reviews):
        return np.zeros(len(reviews))

    get_state = set_state = None


class SequentialSpy(Spy):
    sequential = True


def models(kind=Spy, targets=("a",), seed=0, **run):
    protocol = Protocol(Run(method="spy", **run), INPUTS, seed, kind)
    return {target: dict(budgets) for target, budgets in protocol.target_models(targets)}


def domains_in(reviews):
    return {one.domain for one in reviews}


def tenths_in(reviews):
    return {one.row % 10 for one in reviews}


@pytest.mark.parametrize(("setting", "known"), [("alone", []), ("knowledge", DOMAINS[1:])])
def test_only_the_targets_text_is_shown(setting, known):
    (task,) = models(setting=setting)["a"]["all"].tasks
    assert domains_in([*task.train, *task.validation, *task.unlabelled()]) == {"a"}
    assert list(task.knowledge.domains) == known
    assert task.vectors == "own"


def test_pooled_shows_all_training_text_and_never_a_test_review():
    (task,) = Protocol(Run(method="spy", setting="pooled"), INPUTS, 0, Spy).pooled_model().tasks
    assert domains_in(task.train) == set(DOMAINS)
    assert tenths_in(task.train) == tenths_in(task.unlabelled()) == set(range(2, 10))
    assert tenths_in(task.validation) == {1}


def test_other_domains_text_comes_without_its_labels():
    extra = models(setting="alone", unlabelled_from="all")["a"]["all"].tasks[0].unlabelled()
    assert len(extra) == 8 * 8 + 7 * 32
    assert {one.label for one in extra} == {None}
    assert tenths_in(extra) == set(range(2, 10))


def test_carried_weights_pass_through_every_other_domain_in_n_log_n_fits():
    Spy.fits.clear()
    for target, budgets in models(SequentialSpy, DOMAINS, setting="knowledge").items():
        tasks = budgets["all"].tasks
        order = [name for task in tasks for name in domains_in(task.train)]
        assert (sorted(order), order[-1]) == (DOMAINS, target)
        assert [list(task.knowledge.domains) for task in tasks] == [sorted(order[:step]) for step in range(8)]
    assert len(Spy.fits) == 8 * 3 + 8


def test_a_targets_order_depends_on_the_seed_and_not_on_the_other_targets():
    def order(targets, seed):
        return [
            task.train[0].domain for task in models(SequentialSpy, targets, seed, setting="knowledge")["c"]["all"].tasks
        ]

    assert order(["c"], 0) == order(DOMAINS, 0) != order(["c"], 1)


def test_past_domains_limits_the_past():
    tasks = models(SequentialSpy, setting="knowledge", past_domains=3)["a"]["all"].tasks
    assert (len(tasks), len(tasks[-1].knowledge.domains)) == (4, 3)


def test_budgets_are_nested_and_a_label_budget_has_no_validation_reviews():
    found = models(SequentialSpy, setting="knowledge", shares=[0.5], labels=[0, 5])["a"]
    assert {len(model.tasks) for model in found.values()} == {8}
    tasks = {budget: model.tasks[-1] for budget, model in found.items()}
    sizes = {budget: (len(task.train), len(task.validation)) for budget, task in tasks.items()}
    assert sizes == {"all": (32, 4), "share=0.5": (16, 4), "labels=0": (0, 0), "labels=5": (5, 0)}
    assert tasks["labels=5"].train == tasks["share=0.5"].train[:5]
    assert "a" not in tasks["labels=0"].knowledge.domains


def sequence(**run):
    *_, model = Protocol(Run(method="spy", scored="final", **run), INPUTS, 0, SequentialSpy).sequence(DOMAINS)
    return model.tasks


def test_replay_keeps_its_number_of_training_reviews_and_never_regains_a_dropped_one():
    tasks = sequence(setting="replay", replay_reviews=10)
    assert [len(task.replayed) for task in tasks] == [0, *[10] * 7]
    for before, task in pairwise(tasks):
        assert all(one in before.replayed or one in before.train for one in task.replayed)
    shares = Counter(one.domain for one in tasks[-1].replayed)
    assert (sorted(shares), set(shares.values())) == (DOMAINS[:-1], {1, 2})
    assert not any(task.replayed for task in sequence(setting="knowledge"))


def test_a_target_is_replayed_only_the_other_domains():
    task = models(SequentialSpy, setting="replay", replay_reviews=14)["a"]["all"].tasks[-1]
    assert (len(task.replayed), domains_in(task.replayed)) == (14, set(DOMAINS[1:]))


def test_with_few_labels_a_domain_gives_no_other_label_by_any_route():
    tasks = sequence(setting="replay", replay_reviews=100, labels_per_domain=5)
    assert {(len(task.train), len(task.validation)) for task in tasks} == {(5, 0)}
    seen = [one for task in tasks[:-1] for one in task.train]
    assert sorted(tasks[-1].replayed, key=seen.index) == seen
    for name in DOMAINS[:-1]:
        assert np.array_equal(tasks[-1].knowledge.counts(name), KnowledgeBase().learn(seen).counts(name))


@pytest.mark.parametrize(
    ("run", "message"),
    [
        ({"setting": "replay"}, "go together"),
        ({"setting": "knowledge", "replay_reviews": 5}, "go together"),
        ({"setting": "knowledge", "labels_per_domain": 5}, "needs scored: final"),
        ({"setting": "pooled", "scored": "final"}, "needs past domains"),
        ({"setting": "knowledge", "scored": "final", "labels": [5]}, "has no target"),
    ],
)
def test_keys_that_do_not_go_together_are_refused(run, message):
    with pytest.raises(ValueError, match=message):
        Run(method="spy", **run)


def test_no_two_replicates_share_a_seed():
    seeds = [replicate_seed(fold, seed) for fold in range(10) for seed in (*range(100), 2**31 - 1)]
    assert len(set(seeds)) == len(seeds)
    assert max(seeds) < 2**32


def test_the_first_seeds_take_the_published_orders():
    inputs = replace(INPUTS, published_orders=[DOMAINS[::-1]])
    assert inputs.order(0) == DOMAINS[::-1]
    assert inputs.order(1) == INPUTS.order(1) != INPUTS.order(0)


def test_a_neutral_class_is_scored_and_kept_apart_from_the_two_sides():
    corpus = {
        name: [(tenth, replace(one, is_neutral=one.label is None)) for tenth, one in own]
        for name, own in CORPUS.items()
    }
    inputs = replace(INPUTS, reviews=corpus.get)
    (task,) = Protocol(Run(method="spy", setting="alone"), inputs, 0, Spy).alone("a").tasks
    assert {one.label for one in (*task.train, *task.validation)} == {0, 1}
    assert [one.row for one in task.neutral_train] == list(range(42, 50))
    assert [one.row for one in task.neutral_validation] == [41]
    assert [one.row for one in inputs.scored("a", "test")] == [0, 10, 20, 30, 40]
    assert [one.row for one in INPUTS.scored("a", "test")] == [0, 10, 20, 30]
