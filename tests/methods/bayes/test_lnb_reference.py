"""Scores on the LNB authors' split of Amazon(20), against those of their Java code."""

import csv
import json
from copy import deepcopy

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score

from lifesent.corpus.review import NEGATIVE, Review, by_domain, labels_of
from lifesent.methods.contract import Task
from lifesent.methods.table import create
from lifesent.research.corpora.catalogue import read_public
from lifesent.text.tokenizer import Tokenizer

pytestmark = pytest.mark.slow
JAVA = {"smoothing": 0.1, "stop_words": "lnb"}


@pytest.fixture(scope="module")
def split(shared, tmp_path_factory):
    test_rows = json.loads((shared / "reference" / "lnb-test-rows.json").read_text())
    test_keys = {(domain, row) for domain, rows in test_rows.items() for row in rows}
    tokenizer = Tokenizer(pretokenised=True)
    train, test = [], []
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LIFESENT_CACHE", str(tmp_path_factory.mktemp("cache")))
        for source in read_public("amazon20", sample=None, seed=0):
            if source.label is not None:
                sentences = tokenizer.split_corpus_text(source.text)
                part = test if (source.domain, source.row) in test_keys else train
                part.append(Review(source.domain, source.row, source.text, sentences, source.label))
    assert (len(train), len(test)) == (14_721, 3_660)
    return by_domain(train), by_domain(test)


def scores(model, reviews):
    labels, predicted = labels_of(reviews), model.predict(reviews)
    return 100 * accuracy_score(labels, predicted), 100 * f1_score(labels, predicted, pos_label=NEGATIVE)


def assert_as_in_java(shared, name, measured, mean_f1):
    with (shared / "reference" / "lnb-java-scores.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["method"] == name]
    expected = {row["domain"]: (float(row["accuracy"]), float(row["f1_negative"])) for row in rows}
    assert len(measured) == 20
    for domain, pair in measured.items():
        assert pair == pytest.approx(expected[domain], abs=0.05), domain
    assert np.mean([f1 for _, f1 in measured.values()]) == pytest.approx(mean_f1, abs=0.05)


def remembering(model, domains):
    for reviews in domains:
        model.remember(Task(reviews))
    return model


def test_nb_alone(shared, split):
    train, test = split
    measured = {domain: scores(create("nb", JAVA).fit(Task(train[domain])), test[domain]) for domain in test}
    assert_as_in_java(shared, "nb-alone", measured, 55.80)


def test_nb_pooled(shared, split):
    train, test = split
    model = create("nb", JAVA).fit(Task([review for reviews in train.values() for review in reviews]))
    assert_as_in_java(shared, "nb-pooled", {domain: scores(model, test[domain]) for domain in test}, 60.71)


@pytest.mark.parametrize(("name", "settings", "mean_f1"), [("llv", {}, 38.88), ("lnb", {"prior": "last-word"}, 63.90)])
def test_lifelong_counting(shared, split, name, settings, mean_f1):
    train, test = split
    model = remembering(create(name, JAVA | settings), train.values())
    assert_as_in_java(shared, name, {domain: scores(model, test[domain]) for domain in test}, mean_f1)


def each_as_target(model, train, domains):
    """Each domain with a model that remembers all the others. Halving lets targets share most of the counting."""
    if len(domains) == 1:
        yield domains[0], model.fit(Task(train[domains[0]]))
        return
    for targets, past in ((domains[::2], domains[1::2]), (domains[1::2], domains[::2])):
        branch = remembering(deepcopy(model), (train[domain] for domain in past))
        yield from each_as_target(branch, train, targets)


def test_lsc(split):
    train, test = split
    f1 = [scores(model, test[target])[1] for target, model in each_as_target(create("lsc", JAVA), train, list(train))]
    assert len(f1) == 20
    assert np.mean(f1) == pytest.approx(61.32, abs=1)
