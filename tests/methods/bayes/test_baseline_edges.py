"""Awkward input for every method that counts words or n-grams."""

import numpy as np
import pytest

from lifesent.corpus.review import Review
from lifesent.methods.contract import Task
from lifesent.methods.table import create, load

VARIANTS = [
    *((name, {}) for name in ("majority", "nb", "nb-chi2", "llv", "lsc", "lnb", "nbsvm-uni", "nbsvm-bi", "tfidf-svm")),
    ("lnb", {"prior": "last-word", "min_count": 2}),
    ("lsc", {"min_count": 2}),
    ("nbsvm-bi", {"min_count": 2}),
    ("tfidf-svm", {"tune_threshold": True, "c": [0.5, 2]}),
]


def review(text, label=None, domain="kettle"):
    return Review(domain, 0, text, [text.split()] if text else [], label)


MIXED = [
    review("good and quick", 1),
    review("not good , 很 差", 0),
    review("", 1),
    review("很 好", 1),
    review("bad", 0),
]
TRAINING = {
    "nothing": [],
    "positive": [review("good good good good good good quick", 1), review("good good good lid", 1)],
    "negative": [review("bad bad bad bad bad bad quick", 0), review("bad bad bad lid", 0)],
    "wordless": [review("", 1), review("", 0)],
    "five": MIXED,
}
PROBES = [*MIXED, review("quick lid " * 1500), review("unheard of", domain="new"), review("good", domain="")]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("training", TRAINING)
@pytest.mark.parametrize(("name", "settings"), VARIANTS)
def test_a_probability_is_the_same_alone_in_a_batch_and_after_loading(name, settings, training, tmp_path):
    model = create(name, settings).fit(Task(TRAINING[training], validation=TRAINING[training]))
    together = model.predict_proba(PROBES)
    assert ((together >= 0) & (together <= 1)).all()
    assert together.tolist() == [model.predict_proba([probe])[0] for probe in PROBES]
    assert model.predict_proba([]).shape == (0,)
    model.save(tmp_path)
    np.testing.assert_array_equal(load(tmp_path).predict_proba(PROBES), together)


@pytest.mark.parametrize(("training", "label"), [("nothing", 1), ("positive", 1), ("negative", 0)])
@pytest.mark.parametrize(("name", "settings"), VARIANTS)
def test_one_class_is_always_the_answer(name, settings, training, label):
    assert set(create(name, settings).fit(Task(TRAINING[training])).predict(PROBES)) == {label}


def test_majority_gives_the_smoothed_share_of_positives():
    assert create("majority").fit(Task(MIXED)).predict_proba(PROBES[:2]).tolist() == [3.5 / 6] * 2
