"""Models that each release saved still open, give the same answers, and go on learning."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from lifesent import SentimentClassifier
from lifesent.storage.bundle import MODEL_FORMAT
from lifesent.workspace.database import changing_workspace
from support.command import ROOT

FIXTURES = ROOT / "tests/fixtures"
LABELS = FIXTURES / "release-0.2/labels.csv"
ENCODER_ROUNDING = 0.01
"""Another processor can round the encoder's int8 sums differently."""

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def recorded(file):
    return json.loads((FIXTURES / file).read_text(encoding="utf-8"))


def unpacked(archive, folder):
    shutil.unpack_archive(FIXTURES / archive, folder)
    return folder


def check_answers_and_memory(folder, texts, probabilities, tolerance):
    """As it is, and after it has been saved in today's format."""
    again = folder.with_name("again")
    SentimentClassifier.load(folder).save(again)
    assert json.loads((again / "model.json").read_bytes())["format_version"] == MODEL_FORMAT
    for model in map(SentimentClassifier.load, (folder, again)):
        for domain, expected in probabilities.items():
            np.testing.assert_allclose(model.predict_proba(texts, domain), expected, atol=tolerance)
        assert model.learn(LABELS, domain="cookware")["new"] == 0


def test_a_model_of_0_1_predicts_the_same_to_six_decimals():
    model, expected = SentimentClassifier.load(FIXTURES / "release-0.1/model"), recorded("release-0.1/expected.json")
    assert model.threshold_ == 0.6
    for domain, p_positive in expected["p_positive"].items():
        assert model.predict_proba(expected["texts"], domain)[:, 1] == pytest.approx(p_positive, abs=1e-7)


def test_a_domain_that_0_1_saved_with_stray_spaces_can_be_forgotten():
    assert SentimentClassifier.load(FIXTURES / "release-0.1/model").forget(" pots  and pans") == 12


def test_a_model_of_0_2_with_an_encoder_and_three_classes_opens_and_can_forget(tmp_path):
    model = SentimentClassifier.load(unpacked("release-0.2/model.tar.xz", tmp_path) / "model")
    expected = recorded("release-0.2/expected.json")
    assert model.classes_.tolist() == expected["classes"]
    assert model.domains()[0].items() >= expected["domains"][0].items()
    assert model.forget("cookware") == expected["forgotten"]


@pytest.mark.slow
def test_a_model_of_0_2_predicts_the_same(tmp_path):
    folder, expected = unpacked("release-0.2/model.tar.xz", tmp_path) / "model", recorded("release-0.2/expected.json")
    check_answers_and_memory(folder, expected["texts"], expected["probabilities"], ENCODER_ROUNDING)


@pytest.mark.parametrize(
    ("name", "tolerance"), [("plain", 1e-6), pytest.param("adapted", ENCODER_ROUNDING, marks=pytest.mark.slow)]
)
def test_a_model_of_0_3_keeps_its_spelling_rule_and_its_answers(tmp_path, name, tolerance):
    folder, expected = unpacked("release-0.3/models.tar.xz", tmp_path) / name, recorded("release-0.3/models.json")
    assert SentimentClassifier.load(folder).domains() == expected[name]["domains"]
    check_answers_and_memory(folder, expected["texts"], expected[name]["probabilities"], tolerance)


def test_a_workspace_that_remembers_packaged_v1_uses_the_packaged_model(cli):
    cli("add", FIXTURES / "release-0.2/reviews.csv", "--to", "kept")
    usual = cli("report", "kept", "--json").json["summary"]
    with changing_workspace(Path("kept")) as workspace:
        workspace.remember(model_choice={"model": "packaged-v1", "accurate": False, "classes": None, "threshold": None})
    assert cli("report", "kept", "--json").json["summary"] == usual
    assert cli("add", LABELS, "--to", "kept", "--json").json["reviews"] > usual["rows"]
