"""What format version 1 saved must open, and predict the same, in every later release. Never rewrite these files."""

import json
from pathlib import Path

import pytest

from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods.table import load
from support.toy import review

SAVED = Path(__file__).parents[1] / "fixtures/format-1/methods"
EXPECTED = json.loads((SAVED / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED["p_positive"])
def test_a_saved_model_predicts_as_it_did(name):
    predicted = load(SAVED / name).predict_proba(list(map(review, EXPECTED["texts"])))
    assert predicted == pytest.approx(EXPECTED["p_positive"][name], abs=1e-6)


def test_a_saved_knowledge_base_gives_the_attention_that_it_did():
    knowledge = KnowledgeBase.load(SAVED / "knowledge")
    assert knowledge.word_attention("hats").ravel() == pytest.approx(EXPECTED["word_attention"])
