import json
from itertools import compress
from pathlib import Path
from statistics import mean

import numpy as np
import pytest

import recipes
from lifesent.analysis.additions import PACKAGED
from lifesent.analysis.models import open_model
from lifesent.corpus.review import NEUTRAL, Review, SourceReview, by_domain
from lifesent.evaluation.scores import confusion, macro_f1
from lifesent.reading.reviews import open_reviews
from lifesent.research.corpora.catalogue import read_public
from lifesent.text.encoders.adapters import Adapter
from lifesent.text.language.foreign import not_english
from recipes.samples import first, polar, reported, split, tuning
from recipes.score import measure, p_positive
from recipes.three_classes import answers
from support.command import ROOT

SCORES = json.loads((ROOT / recipes.SCORES).read_text())


@pytest.fixture(scope="module")
def held_out(mirror):
    """Reviews that no word's weight was trained on, though it knows their kinds and they helped to calibrate it."""
    sample = first(split(read_public("wide", sample=None, seed=0)).validation, 100)
    return list(compress(sample, ~not_english([review.text for review in sample])))


def mean_macro_f1(model, kinds):
    """Over these lists of reviews. Where some are neutral, a model with two classes says that of the unsure ones."""

    def score(reviews):
        if len(polar(reviews)) == len(reviews):
            return measure(reviews, p_positive(model, reviews) >= model.threshold_)["macro_f1"]
        labels = np.array([NEUTRAL if review.label is None else review.label for review in reviews])
        return macro_f1(confusion(labels, answers(model, reviews), 3))

    return mean(map(score, kinds))


def test_it_is_small_and_sealed():
    model = open_model().model
    assert sum(recipes.bytes_in(PACKAGED / part) for part in recipes.PARTS) == SCORES["bytes"] < 6_000_000
    assert (model.ledgers_, model.threshold_, len(model.evidence_)) == ({}, 0.5, SCORES["features"])


@pytest.mark.parametrize(
    ("name", "checksum"), [("reviews-1", "ae66b796f221e82c"), ("multilingual-1", "68771f0614a404e1")]
)
def test_an_adapter_that_users_models_name_never_changes(name, checksum):
    assert Adapter.named(name).checksum.startswith(checksum), "Give the new one the next number, in recipes/adapter."


@pytest.mark.slow
@pytest.mark.parametrize(("accurate", "least"), [(False, 86), (True, 86)])
def test_it_reads_held_out_reviews(held_out, accurate, least):
    assert mean_macro_f1(open_model(None, accurate).model, by_domain(polar(held_out)).values()) >= least


@pytest.mark.slow
@pytest.mark.parametrize("accurate", [False, True])
def test_its_neutral_class_beats_the_unsure_note(held_out, accurate):
    kinds = [reviews for reviews in by_domain(held_out).values() if len(polar(reviews)) < len(reviews)]
    two, three = (mean_macro_f1(open_model(None, accurate, classes).model, kinds) for classes in (2, 3))
    assert three > two


def test_it_reads_the_starter_corpus_which_it_has_not_met():
    with open_reviews(ROOT / "data/starter/reviews.csv") as file:
        reviews = [Review(one.domain, one.row, one.text, (), int(one.status == "positive")) for one in file]
    assert mean_macro_f1(open_model().model, by_domain(reviews).values()) > 94


def test_it_has_a_name_unless_a_folder_has_that(cli, taught):
    assert len(cli("domains", "--model", "packaged", "--json").json["domains"]) > 40
    taught.rename(Path("packaged"))
    assert len(cli("domains", "--model", "packaged", "--json").json["domains"]) == 1


def test_no_test_text_or_repeat_reaches_training():
    texts = ["Same  TEXT", "Twice", "twice", *map(str, range(100))]
    sources = [SourceReview("a", row, text, 1) for row, text in enumerate(texts)]
    train, validation, test = split([*sources, SourceReview("b", 0, "same text", 0, fixed_test=True)])
    assert sorted(review.text for review in train + validation) == sorted(["Twice", *texts[3:]])
    assert validation and [review.text for review in test] == ["same text"]
    assert tuning(train) and len(tuning(train)) + len(reported(train)) == len(train)


@pytest.mark.slow
def test_it_scores_as_recorded_on_the_dsc24_test_files(mirror):
    test = split(read_public("dsc24", sample=None, seed=0)).test
    accuracy = measure(test, p_positive(open_model().model, test) >= 0.5)["accuracy"]
    assert accuracy == pytest.approx(SCORES["dsc24"]["default"]["accuracy"], abs=0.03)
