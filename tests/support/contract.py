"""The checks that every method must pass. Each takes the method's name and a scratch folder."""

from copy import deepcopy
from functools import cache

import numpy as np
import pytest

from lifesent.corpus.review import labels_of
from lifesent.methods.table import load, method_class
from lifesent.research.results.leaks import find_leaks
from support.toy import review, tiny, toy_reviews, toy_task

SECRET = "zelda quist of marrow lane says her kettle exploded"
HELD_OUT = toy_reviews(size=30, seed=2)
AWKWARD = [
    review(""),
    review("!!!"),
    review("zzz qqq"),
    review("great " * 3000),
    review("it broke . " * 1000),
    review("love it .", domain="never seen"),
]


@cache
def fitted(name):
    return tiny(name).fit(toy_task())


def leaked_reviews(folder, reviews):
    return [review.text for _, review in find_leaks([folder], reviews)]


def assert_probabilities(model, reviews):
    p_positive = model.predict_proba(reviews)
    assert p_positive.shape == (len(reviews),)
    assert ((p_positive >= 0) & (p_positive <= 1)).all()
    assert model.predict(reviews).tolist() == (p_positive >= model.threshold_).tolist()


def learns_a_toy_domain(name, folder):
    accuracy = (fitted(name).predict(HELD_OUT) == labels_of(HELD_OUT)).mean()
    assert accuracy == pytest.approx(2 / 3) if name == "majority" else accuracy >= 0.9


def gives_probabilities_for_empty_and_very_long_reviews(name, folder):
    assert_probabilities(fitted(name), AWKWARD)
    assert_probabilities(fitted(name), [])


def scores_a_review_the_same_in_any_batch(name, folder):
    together = fitted(name).predict_proba([*HELD_OUT[:3], *AWKWARD])
    alone = [fitted(name).predict_proba([one])[0] for one in [*HELD_OUT[:3], *AWKWARD[:3]]]
    assert together[:6] == pytest.approx(alone, abs=1e-5)


def reloads_whole(name, folder):
    fitted(name).save(folder)
    loaded = load(folder)
    assert {file.suffix for file in folder.iterdir()} == {".json", ".npz"}
    assert np.array_equal(loaded.predict_proba(HELD_OUT), fitted(name).predict_proba(HELD_OUT))
    assert (loaded.threshold_, loaded.tokenizer) == (fitted(name).threshold_, fitted(name).tokenizer)


def repeats_itself_given_the_seed(name, folder):
    assert np.array_equal(tiny(name).fit(toy_task()).predict_proba(HELD_OUT), fitted(name).predict_proba(HELD_OUT))


def copes_with_tiny_and_one_class_domains(name, folder):
    five = toy_reviews(size=5)
    for train in (five, [one for one in five if one.label], [one for one in five if not one.label], []):
        assert_probabilities(tiny(name).fit(toy_task(train, validation=[])), HELD_OUT)


def fits_again_after_a_reload_without_touching_the_original(name, folder):
    before = fitted(name).predict_proba(HELD_OUT)
    fitted(name).save(folder)
    task = toy_task(toy_reviews("mugs", seed=3), validation=toy_reviews("mugs", 9, seed=4))
    copied, loaded = (model.fit(task).predict_proba(HELD_OUT) for model in (deepcopy(fitted(name)), load(folder)))
    assert copied == pytest.approx(loaded, abs=1e-6)
    assert np.array_equal(fitted(name).predict_proba(HELD_OUT), before)


def saves_no_review_text(name, folder):
    fitted(name).save(folder)
    assert not leaked_reviews(folder, toy_reviews())
    # Words that are new to the model, and come first, are the likeliest to be kept in their order.
    telling = [review(SECRET, label, row=100 + label) for label in (0, 1, 1)]
    tiny(name).fit(toy_task([*telling, *toy_reviews()])).save(folder)
    assert not leaked_reviews(folder, telling)


def carries_no_text_from_a_past_domain(name, folder):
    """The `knowledge` setting: all that passes from domain to domain is in the saved state, and none of it is text."""
    can_carry = "carry_weights" in method_class(name).Settings.model_fields
    model = tiny(name, **({"carry_weights": True, "ewc": 1.0, "ewc_reviews": 3, "epochs": 1} if can_carry else {}))
    if not model.sequential:
        return
    telling = [review(SECRET, label, "kettles", 100 + label) for label in (0, 1, 1)]
    past = [*telling, *toy_reviews("kettles", 9, seed=7)]
    model.remember(toy_task(past, validation=telling)).fit(toy_task()).save(folder)
    assert not leaked_reviews(folder, [*past, *toy_reviews()])
    assert np.array_equal(load(folder).predict_proba(past), model.predict_proba(past))


CHECKS = [
    learns_a_toy_domain,
    gives_probabilities_for_empty_and_very_long_reviews,
    scores_a_review_the_same_in_any_batch,
    reloads_whole,
    repeats_itself_given_the_seed,
    copes_with_tiny_and_one_class_domains,
    fits_again_after_a_reload_without_touching_the_original,
    saves_no_review_text,
    carries_no_text_from_a_past_domain,
]
