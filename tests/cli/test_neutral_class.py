"""A third class, in any method and with `--classes 3`."""

import numpy as np
import pytest

from lifesent import SentimentClassifier
from lifesent.errors import LifesentError
from lifesent.methods.majority import Majority
from support.command import contents, write_csv
from support.toy import three_class_rows

ANSWERS = {"Awful thing": (0.8, 0.1, 0.1), "Lovely thing": (0.1, 0.5, 0.4), "Some thing": (0.1, 0.2, 0.7)}


@pytest.fixture
def model(monkeypatch, tmp_path):
    monkeypatch.setattr(Majority, "classes", ("negative", "positive", "neutral"))
    monkeypatch.setattr(
        Majority, "class_probabilities", lambda _, reviews: np.array([ANSWERS[r.text] for r in reviews])
    )
    Majority(Majority.Settings()).save(tmp_path / "model")
    return tmp_path / "model"


def test_a_third_class_gets_its_label_its_column_and_its_scores(cli, model, tmp_path):
    file = write_csv(tmp_path / "in.csv", zip(ANSWERS, (1, 3, 3), strict=True), ("text", "stars"))
    rows = cli("predict", file, "--model", model).rows
    assert [row["sentiment"] for row in rows] == ["negative", "positive", "neutral"]
    assert [row["p_neutral"] for row in rows] == ["0.1", "0.4", "0.7"]
    scores = cli("evaluate", file, "--model", model, "--scale", "1-5", "--json").json
    assert scores["confusion"]["neutral"] == {"negative": 0, "positive": 1, "neutral": 1}
    assert scores["macro_f1"] == pytest.approx((100 + 0 + 200 / 3) / 3, abs=0.01)

    classifier = SentimentClassifier.load(model)
    assert classifier.classes_.tolist() == ["negative", "neutral", "positive"]
    assert classifier.predict_proba(["Some thing"]).tolist() == [[0.1, 0.7, 0.2]]
    assert classifier.predict(list(ANSWERS)).tolist() == [row["sentiment"] for row in rows]


STARRED = [
    ("Terrible. It broke at once and they refused a refund.", 1),
    ("It is okay, nothing special. Average quality, but decent for the price.", 3),
    ("Wonderful, I love it and highly recommend it!", 5),
]


@pytest.fixture
def starred(tmp_path):
    return write_csv(tmp_path / "starred.csv", STARRED, ("text", "stars"))


def test_the_packaged_model_has_a_neutral_class_only_when_asked(cli, starred):
    two, three = cli("predict", starred).rows, cli("predict", starred, "--classes", 3).rows
    assert list(two[0]) == ["text", "stars", "sentiment", "p_positive", "note"]
    assert [row["sentiment"] for row in three] == ["negative", "neutral", "positive"]
    assert float(three[1]["p_neutral"]) > 0.5
    assert cli("evaluate", starred, "--classes", 3, "--json").json["macro_f1"] == 100
    assert "neutral, p_positive" in cli("explain", STARRED[1][0], "--classes", 3).out
    assert SentimentClassifier.load(classes=3).label(starred)[1]["p_neutral"] == float(three[1]["p_neutral"])


def test_a_folder_that_learned_three_classes_keeps_them(cli, starred, tmp_path):
    cli("learn", starred, "--model", "model", "--domain", "mugs")
    two = cli("predict", starred, "--model", "model").out
    outcome = cli("learn", starred, "--model", "model", "--domain", "mugs", "--classes", 3, "--json").json
    assert (outcome["new"], outcome["repeated"], outcome["skipped"]) == (1, 2, {"unrated": 0, "empty": 0})
    assert "p_neutral" in cli("predict", starred, "--model", "model").rows[0]
    assert cli("predict", starred, "--model", "model", "--classes", 2).out == two

    saved = contents(tmp_path / "model")
    assert "would lose one" in cli("learn", starred, "--model", "model", "--classes", 2, status=1).err
    assert contents(tmp_path / "model") == saved
    assert cli("forget", "mugs", "--model", "model", "--json").json["removed"] == 3
    assert cli("predict", starred, "--model", "model").out == cli("predict", starred, "--classes", 3).out


def test_three_stars_that_read_as_praise_are_not_swapped_but_praise_called_neutral_is(cli, tmp_path):
    lukewarm = [(f"{STARRED[1][0]} Order {number}.", 3) for number in range(30)]
    glowing = [(f"{STARRED[2][0]} Order {number}.", 3) for number in range(30)]
    learn = ("--classes", 3, "--scale", "1-5", "--model")
    cli("learn", write_csv(tmp_path / "in.csv", lukewarm + glowing[:15], ("text", "stars")), *learn, "true")
    refusal = cli("learn", write_csv(tmp_path / "in.csv", glowing, ("text", "stars")), *learn, "false", status=3)
    assert "30 of the 30 neutral ones take a side" in refusal.out


def test_swapped_sides_are_refused_among_neutral_labels_too(cli, tmp_path):
    rows = [(f"{text} Order {number}.", 6 - stars) for text, stars in STARRED for number in range(4, 12)]
    file = write_csv(tmp_path / "in.csv", rows, ("text", "stars"))
    assert "swapped" in cli("learn", file, "--scale", "1-5", "--classes", 3, "--model", "model", status=3).out


def test_the_papers_methods_stay_binary(cli, starred, tmp_path):
    Majority(Majority.Settings()).save(tmp_path / "model")
    assert "keeps its 2 classes" in cli("predict", starred, "--model", "model", "--classes", 3, status=1).err


@pytest.mark.parametrize(
    "names", [(-1, 1, 0), (1, 5, 3), ("bad", "good", "neutral"), ("Negative", "Positive", "so-so")]
)
def test_the_estimator_takes_three_labels(names, tmp_path):
    (texts, labels), (others, truth) = three_class_rows(0), three_class_rows(1)
    classifier = SentimentClassifier().fit(texts, np.take(names, labels))
    assert classifier.score(others, np.take(names, truth)) > 0.85
    assert (classifier.positive_label_, classifier.classes_.tolist()) == (names[1], sorted(names))
    classifier.save(tmp_path / "model")
    assert np.array_equal(SentimentClassifier.load(tmp_path / "model").predict(others), classifier.predict(others))


def test_three_labels_without_an_order_are_refused():
    with pytest.raises(LifesentError, match=r"order of .* is unclear"):
        SentimentClassifier().fit(["a", "b", "c"], ["red", "green", "blue"])
