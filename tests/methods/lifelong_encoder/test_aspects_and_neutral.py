from dataclasses import replace

import numpy as np
import pytest

from lifesent.corpus.review import labels_of
from lifesent.methods.contract import Task
from lifesent.methods.table import load
from lifesent.text.encoders.aspects import Aspect, nearness
from lifesent.text.encoders.frozen import open_encoder
from lifesent.text.encoders.store import encode_once
from support.toy import OPINIONS, review, three_class_rows, tiny, tiny_encoder, toy_task

pytestmark = pytest.mark.xdist_group("encoder")


def mixed(seed):
    """Each sentence praises one aspect and faults another, so no model that ignores them gets more than half right."""
    random, reviews = np.random.default_rng(seed), []
    for _ in range(60):
        aspects = random.permutation(["lid", "strap"]).tolist()
        clauses = [f"{random.choice(OPINIONS[label])} {aspect}" for label, aspect in enumerate(aspects)]
        text = " it was the very box ".join(random.permutation(clauses))
        reviews += [replace(review(text, label), aspect=aspect) for label, aspect in enumerate(aspects)]
    return reviews


def sided_and_neutral(seed):
    rows = list(zip(*three_class_rows(seed, size=150), strict=True))
    neutral = [replace(review(text), is_neutral=True) for text, label in rows if label == 2]
    return [review(text, label) for text, label in rows if label != 2], neutral


@pytest.fixture(scope="module")
def task():
    (train, neutral_train), (validation, neutral_validation) = sided_and_neutral(0), sided_and_neutral(1)
    return Task(train, validation, neutral_train=neutral_train, neutral_validation=neutral_validation)


def test_a_weight_halves_with_the_distance_from_the_nearest_mention():
    assert nearness((9, 1, 2, 9, 1, 9, 1, 2), (1, 2), reach=1) == (0.5, 1, 1, 0.5, 0.25, 0.5, 1, 1)
    assert nearness((1, 9, 9), (1,), reach=2)[2] == 0.5


def test_the_store_tells_aspects_apart_and_a_missing_one_is_the_whole_text(tmp_path):
    encoder, text = open_encoder(tiny_encoder()), "great lid after awful strap"
    passages = [text, *(Aspect(text, name, 2) for name in ("box", " ", "lid", "strap")), Aspect(text, "lid", 1)]
    vectors = encoder.encode(passages)
    assert np.array_equal(encode_once(encoder, passages, tmp_path), vectors)
    assert (vectors[:3] == vectors[0]).all()
    assert len(np.unique(vectors, axis=0)) == 4


def test_two_aspects_of_one_sentence_get_their_own_answers():
    def accuracy(**settings):
        model = tiny("lifelong-encoder", **settings).fit(Task(mixed(0), mixed(1)))
        return (model.predict(mixed(2)) == labels_of(mixed(2))).mean()

    assert accuracy() > 0.9
    assert accuracy(aspect_reach=None) == 0.5


def test_the_neutral_class_outlasts_later_domains_and_saving(task, tmp_path):
    sided, neutral = sided_and_neutral(2)
    later = [replace(one, domain="hats") for one in task.train]
    model = tiny("lifelong-encoder").fit(task).fit(Task(later))
    unmarked = [replace(one, is_neutral=False) for one in neutral]
    assert model.finds_neutral(unmarked).mean() > 0.8 > 0.2 > model.finds_neutral(sided).mean()
    assert not model.finds_neutral([replace(one, domain="hats") for one in unmarked]).any()
    model.save(tmp_path)
    assert np.array_equal(load(tmp_path).finds_neutral(sided + unmarked), model.finds_neutral(sided + unmarked))


def test_neutral_reviews_leave_the_sides_as_they_were(task):
    with_neutral = tiny("lifelong-encoder").fit(task)
    without = tiny("lifelong-encoder").fit(Task(task.train, task.validation))
    assert np.array_equal(with_neutral.predict_proba(task.validation), without.predict_proba(task.validation))


def test_without_neutral_labels_nothing_is_neutral_and_no_more_is_saved(task):
    model = tiny("lifelong-encoder").fit(toy_task())
    assert not model.finds_neutral(task.neutral_train).any()
    assert set(model.get_state()) == {"linear", "heads", "stacks"}
