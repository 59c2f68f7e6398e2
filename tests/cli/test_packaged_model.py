import json
from pathlib import Path
from statistics import mean

import pytest

from lifesent.analysis.models import NAMED, PACKAGED, open_model
from lifesent.corpus.review import SourceReview
from lifesent.research.corpora.catalogue import read_public
from recipes.samples import reported, split, tuning
from recipes.score import measure, p_positive
from support.command import ROOT
from tools import packaged
from tools.generate import stale_packaged_files

SCORES = json.loads((ROOT / packaged.SCORES).read_text())


def gain(model):
    return mean(kind[model]["macro_f1"] - kind["released"]["macro_f1"] for kind in SCORES["kinds"].values())


def test_it_is_small_and_sealed():
    model = open_model(PACKAGED).model
    assert sum(file.stat().st_size for file in PACKAGED.rglob("*") if file.is_file()) == SCORES["bytes"] < 6_000_000
    assert (model.ledgers_, model.threshold_, len(model.evidence_)) == ({}, 0.5, SCORES["features"])


def test_its_pipeline_is_generated_from_todays_code():
    assert stale_packaged_files() == {}, "Run ./run generate."


def test_it_beats_the_first_release_on_kinds_that_it_has_not_met():
    assert set(SCORES["kinds"]) == set(packaged.KINDS)
    assert gain("default") >= 1.5 and gain("accurate") >= 4
    assert SCORES["dsc24"]["default"]["accuracy"] > SCORES["dsc24"]["released"]["accuracy"] - 0.5


def test_its_neutral_class_beats_the_first_releases_unsure_note():
    kinds = json.loads((ROOT / packaged.THREE_CLASS_SCORES).read_text()).values()
    scores = {
        name: mean(kind[name]["macro_f1"] for kind in kinds) for name in ("released_unsure", "default", "accurate")
    }
    assert scores["default"] - scores["released_unsure"] >= 3 and scores["accurate"] - scores["released_unsure"] >= 6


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
