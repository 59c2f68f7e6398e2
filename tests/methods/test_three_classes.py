import numpy as np
import pytest

from lifesent.corpus.review import NEUTRAL, Review
from lifesent.errors import LifesentError
from lifesent.methods.contract import Task
from lifesent.methods.table import create, load
from support.toy import three_class_rows, tiny

pytestmark = pytest.mark.xdist_group("encoder")
TEXTS, LABELS = three_class_rows(seed=5)
OTHER_TEXTS, OTHER_LABELS = three_class_rows(seed=6)


def as_reviews(texts, labels):
    pairs = enumerate(zip(texts, labels, strict=True))
    return [Review("pans", row, text, (), None if label == NEUTRAL else label) for row, (text, label) in pairs]


@pytest.fixture(params=["lifelong-linear", "lifelong-encoder"])
def model(request):
    empty = create("three-classes").with_parts(tiny(request.param), tiny(request.param))
    return empty.fit(Task(*(as_reviews(*three_class_rows(seed)) for seed in (0, 1))))


def probabilities(model, domain=""):
    return model.score_texts(OTHER_TEXTS, [domain] * len(OTHER_TEXTS))[0]


def test_it_finds_each_class_and_leans_as_its_two_class_part_does(model, tmp_path):
    found = probabilities(model)
    assert (found.argmax(axis=1) == OTHER_LABELS).mean() > 0.9
    assert found.sum(axis=1) == pytest.approx(1)
    assert found[:, 1] / found[:, :2].sum(axis=1) == pytest.approx(probabilities(model.polarity_)[:, 1])
    model.save(tmp_path)
    assert np.array_equal(probabilities(load(tmp_path)), found)


def test_a_lesson_can_be_repeated_and_forgotten(model):
    before, distinct = probabilities(model, "mugs"), len(set(TEXTS))
    assert model.learn(TEXTS, LABELS, "mugs").new == distinct
    after = probabilities(model, "mugs")
    assert not np.array_equal(after, before)
    assert model.learn(TEXTS, LABELS, "mugs")[:3] == (0, len(TEXTS), 0)
    assert np.array_equal(probabilities(model, "mugs"), after)
    assert model.domains()[-1].removable == distinct
    model.forget("mugs")
    assert np.array_equal(probabilities(model, "mugs"), before)


@pytest.mark.parametrize(("old", "new"), [(0, NEUTRAL), (NEUTRAL, 1), (1, 0)])
def test_a_correction_leaves_only_the_new_label(model, old, new):
    model.learn(["the strap was love"], [old], "mugs")
    assert model.learn(["The strap was love"], [new], "mugs").corrected == 1
    assert model.learn(["the strap was love"], [new], "mugs").repeated == 1
    assert model.domains()[-1] == ("mugs", new == 0, new == 1, 1)


def test_a_review_that_turns_neutral_leaves_the_head_as_if_it_had_never_had_a_side():
    model = create("three-classes").with_parts(tiny("lifelong-encoder"), tiny("lifelong-encoder"))
    model.learn(TEXTS, LABELS, "mugs")
    before = model.polarity_.heads_["main"].sums
    for label in (0, NEUTRAL):
        model.learn(["box box lid"], [label], "mugs")
    assert np.array_equal(model.polarity_.heads_["main"].sums, before)


def test_a_fourth_label_is_refused():
    with pytest.raises(LifesentError, match=r"Row 1 has the label 3.*2 for neutral"):
        create("three-classes").learn(["fine"], [3], "mugs")
