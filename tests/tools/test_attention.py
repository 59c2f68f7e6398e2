import numpy as np
import pytest

from lifesent.config import merge
from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, SourceReview
from lifesent.corpus.tables import write_source
from lifesent.research.build_layout import BuildLayout
from stages.params import check_params
from support.toy import OPINIONS, toy_reviews
from tools.attention import longest_sentence_share, study
from tools.experiments import load_experiment
from tools.opinion_words import measure

LEXICON = {"good": POSITIVE, "bad": NEGATIVE}
SENTENCES = [["it", "is", "good", "."], ["bad", "lid"], ["good", "but", "bad"], ["a", "box"]]
REVIEW = Review("pans", 0, "", SENTENCES)


def attending(negative, positive):
    """Each side's weight is on these words, equally."""
    return np.array([[word in negative, word in positive] for word in REVIEW.tokens], dtype=float)


def values_of(found, kind):
    return {name: rate["value"] for name, rate in found[kind]["rates"].items()}


def test_rates_are_those_counted_by_hand():
    attentions = {"right": [attending(["bad"], ["good"])], "tied": [attending(["lid"], ["good", "."])]}
    found = measure([REVIEW], attentions, LEXICON, [("right", "chance")])
    assert [found[kind]["sentences"] for kind in ("all", "positive", "negative")] == [4, 1, 1]
    assert values_of(found, "positive") == {"chance": 25, "right": 100, "tied": 50}
    assert values_of(found, "negative") == {"chance": 50, "right": 100, "tied": 0}
    assert values_of(found, "all")["chance"] == pytest.approx(100 * (1 / 4 + 1 / 2 + 2 / 3) / 4, abs=0.05)
    assert found["positive"]["differences"]["right_less_chance"]["value"] == 75
    assert found["negative"]["rates"]["tied"]["commonest"] == ["lid"]


def test_intervals_resample_whole_reviews_in_pairs():
    half = [attending([], ["good" if row % 2 else "it"]) for row in range(100)]
    found = measure([REVIEW] * 100, {"half": half, "same": half}, LEXICON, [("half", "same")])["positive"]
    assert [found["rates"]["half"][key] for key in ("low", "value", "high")] == pytest.approx([40, 50, 60], abs=1)
    assert found["differences"]["half_less_same"] == {"value": 0, "low": 0, "high": 0}


def test_the_longest_sentence_is_counted_for_each_side_of_reviews_that_have_a_choice():
    single = Review("pans", 1, "", [["good"]])
    weights = np.array([[1, 0], [0, 1], [0, 0], [0, 0]])
    assert longest_sentence_share([REVIEW, single], [weights, np.ones((1, 2))]) == 50


@pytest.mark.slow
def test_the_study_finds_planted_opinion_words(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFESENT_CACHE", str(tmp_path / "cache"))
    layout, tiny = BuildLayout(tmp_path), {"carry_weights": True, "hidden": 4, "epochs": 1, "min_steps": 0}
    reviews = [one for seed, name in enumerate(("pans", "hats")) for one in toy_reviews(name, size=100, seed=seed)]
    write_source((SourceReview(one.domain, one.row, one.text, one.label) for one in reviews), layout.source)
    values = merge(load_experiment("starter").values, {"vectors": {"epochs": 1, "dimensions": 8}})
    values["corpora"]["starter"]["text"]["normalise"] = "none"
    values["runs"] = {
        f"{method}-carried": {"method": method, "setting": "knowledge", "overrides": tiny}
        for method in ("blan", "nblan")
    }
    lexicon = {word: polarity for polarity, words in enumerate(OPINIONS) for word in words}
    found = study(check_params(values, "test"), layout, lexicon)
    rates = values_of(found["top_word"], "negative")
    assert rates["lifelong_above_1_3"] == 100 > rates["chance"]
    assert found["example"]["above_1"]["targets"] == 2
