import json
from itertools import compress
from pathlib import Path
from statistics import mean

import numpy as np
import pytest

import recipes
from lifesent.analysis.models import NAMED, PACKAGED, open_model
from lifesent.corpus.review import Review, SourceReview, by_domain
from lifesent.evaluation.confusion import confusion, macro_f1
from lifesent.methods.three_classes import NEUTRAL
from lifesent.reading.reviews import open_reviews
from lifesent.research.corpora.catalogue import read_public
from lifesent.text.encoders.adapters import Adapter
from lifesent.text.language.foreign import not_english
from recipes.samples import first, polar, reported, split, tuning
from recipes.score import measure, p_positive
from recipes.three_classes import answers
from support.command import ROOT
from tools.generate import stale_packaged_files

SCORES = json.loads((ROOT / recipes.SCORES).read_text())


@pytest.fixture(scope="module")
def held_out(mirror):
    """Reviews that no word's weight was trained on, though it knows their kinds and they helped to calibrate it."""
    sample = first(split(read_public("wide", sample=None, seed=0)).validation, 100)
    # The first release reads only English, and so would lose on the others for another reason.
    return list(compress(sample, ~not_english([review.text for review in sample])))


def gain(model, kinds):
    """Over the first release's model, in macro F1, as the mean over these lists of reviews."""
    released = open_model(NAMED["packaged-v1"]).model
    return mean(score(model, reviews, model.classes) - score(released, reviews, model.classes) for reviews in kinds)


def score(model, reviews, classes):
    labels = np.array([NEUTRAL if review.label is None else review.label for review in reviews])
    found = answers(model, reviews) if len(classes) == 3 else p_positive(model, reviews) >= model.threshold_
    return macro_f1(confusion(labels, found, len(classes)))


def recorded_gain(kinds, model, baseline):
    return mean(kind[model]["macro_f1"] - kind[baseline]["macro_f1"] for kind in kinds)


def test_it_is_small_and_sealed():
    model = open_model(PACKAGED).model
    assert sum(file.stat().st_size for file in PACKAGED.rglob("*") if file.is_file()) == SCORES["bytes"] < 6_000_000
    assert (model.ledgers_, model.threshold_, len(model.evidence_)) == ({}, 0.5, SCORES["features"])


@pytest.mark.parametrize(
    ("name", "checksum"), [("reviews-1", "ae66b796f221e82c"), ("multilingual-1", "68771f0614a404e1")]
)
def test_an_adapter_that_users_models_name_never_changes(name, checksum):
    assert Adapter.named(name).checksum.startswith(checksum), "Give the new one the next number, in recipes/adapter."


def test_its_pipeline_is_generated_from_todays_code():
    assert stale_packaged_files() == {}, "Run ./run generate."


def test_the_recorded_scores_on_left_out_kinds_meet_the_targets():
    """A gate on `./run packaged-model`, whose models without each kind take too long to train here."""
    kinds = json.loads((ROOT / recipes.THREE_CLASS_SCORES).read_text()).values()
    assert set(SCORES["kinds"]) == set(recipes.KINDS)
    for model, two_classes, three_classes in (("default", 1.5, 3), ("accurate", 4, 6)):
        assert recorded_gain(SCORES["kinds"].values(), model, "released") >= two_classes
        assert recorded_gain(kinds, model, "released_unsure") >= three_classes
    assert SCORES["dsc24"]["default"]["accuracy"] > SCORES["dsc24"]["released"]["accuracy"] - 0.5


@pytest.mark.slow
@pytest.mark.parametrize(("accurate", "margin"), [(False, 1.5), (True, 4)])
def test_it_beats_the_first_release_on_held_out_reviews(held_out, accurate, margin):
    assert gain(open_model(PACKAGED, accurate).model, by_domain(polar(held_out)).values()) >= margin


@pytest.mark.slow
@pytest.mark.parametrize(("accurate", "margin"), [(False, 3), (True, 6)])
def test_its_neutral_class_beats_the_first_releases_unsure_note(held_out, accurate, margin):
    kinds = [reviews for reviews in by_domain(held_out).values() if len(polar(reviews)) < len(reviews)]
    assert gain(open_model(PACKAGED, accurate, classes=3).model, kinds) >= margin


def test_it_stays_near_the_first_release_on_product_reviews():
    """That model specialised in them, and leads by 0.7 on the starter corpus, which neither has met."""
    with open_reviews(ROOT / "data/starter/reviews.csv") as file:
        reviews = [Review(one.domain, one.row, one.text, (), int(one.status == "positive")) for one in file]
    assert gain(open_model(PACKAGED).model, by_domain(reviews).values()) > -2


def test_the_first_releases_model_keeps_a_name_unless_a_folder_has_it(cli, taught):
    assert (NAMED["packaged-v1"] / "model-639c8f25a4cc3a3d.npz").is_file()
    assert len(cli("domains", "--model", "packaged-v1", "--json").json["domains"]) == 42
    taught.rename(Path("packaged-v1"))
    assert len(cli("domains", "--model", "packaged-v1", "--json").json["domains"]) == 1


def test_no_test_text_or_repeat_reaches_training():
    texts = ["Same  TEXT", "Twice", "twice", *map(str, range(100))]
    sources = [SourceReview("a", row, text, 1) for row, text in enumerate(texts)]
    train, validation, test = split([*sources, SourceReview("b", 0, "same text", 0, fixed_test=True)])
    assert sorted(review.text for review in train + validation) == sorted(["Twice", *texts[3:]])
    assert validation and [review.text for review in test] == ["same text"]
    assert tuning(train) and len(tuning(train)) + len(reported(train)) == len(train)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "column"), [("packaged", "default"), ("packaged-v1", "released")])
def test_it_scores_as_recorded_on_the_dsc24_test_files(mirror, name, column):
    test = split(read_public("dsc24", sample=None, seed=0)).test
    accuracy = measure(test, p_positive(open_model(NAMED[name]).model, test) >= 0.5)["accuracy"]
    assert accuracy == pytest.approx(SCORES["dsc24"][column]["accuracy"], abs=0.03)
