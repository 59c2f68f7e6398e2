"""Reviews that a model cannot read are noted, warned of, and counted apart. The reviews are model-written."""

import pytest

from lifesent import SentimentClassifier
from lifesent.analysis.models import open_model
from lifesent.analysis.predicting import answer_rows
from lifesent.analysis.scoring import Scorer
from support.command import write_csv

HAPPY, UNHAPPY = "Excellent toaster, I love it.", "Terrible. It broke in a week, a waste of money."
CHINESE = "质量很差，不会再买"
SPANISH = "Material horrible, muy inferior."
"""Three of its four words are English too."""
FRENCH = [
    ("Je suis très content de cet appareil", "positive"),
    ("Cet appareil est très mauvais", "negative"),
    ("Il est parfait, je suis ravi", "positive"),
    ("Je suis déçu, il est cassé", "negative"),
]


@pytest.fixture
def mixed(tmp_path):
    rows = [(HAPPY, "a", 5), (UNHAPPY, "a", 1), (CHINESE, "a", 1), (SPANISH, "b", 1), ("", "b", 1)]
    return write_csv(tmp_path / "mixed.csv", rows, ("text", "shop", "stars"))


def test_each_row_says_why_it_cannot_be_read(cli, mixed):
    notes = [row["note"] for row in cli("predict", mixed).rows]
    assert notes == ["", "", "mostly unknown words", "not English", "empty text"]


def test_such_a_row_has_a_probability_but_no_sentiment(cli, mixed):
    rows = cli("predict", mixed).rows
    assert [row["sentiment"] for row in rows] == ["positive", "negative", "", "", ""]
    assert [bool(row["p_positive"]) for row in rows] == [True, True, True, True, False]
    (explained,) = cli("explain", CHINESE, "--json").json["reviews"]
    assert explained["sentiment"] is None


def test_python_and_the_api_do_the_same_but_predict_still_gives_scorers_a_class():
    model = SentimentClassifier.load()
    for row in (model.label([CHINESE, *[HAPPY] * 20])[0], *answer_rows(Scorer(open_model().model), [CHINESE], [""])):
        assert row["sentiment"] is None and 0 < row["p_positive"] < 1
    assert model.predict([CHINESE])[0] in model.classes_


def test_the_summary_and_its_groups_count_them_apart(cli, mixed):
    result = cli("predict", mixed, "--by", "shop", "--json")
    counts = {"rows": 5, "positive": 1, "negative": 1, "unreadable": 2, "empty_text": 1}
    assert result.json.items() >= (counts | {"mostly_unknown_words": 1, "not_english": 1}).items()
    assert result.json["groups"] == [
        {"group": "a", "reviews": 2, "negative": 1, "negative_percent": 50, "unreadable": 1},
        {"group": "b", "reviews": 0, "negative": 0, "negative_percent": None, "unreadable": 1},
    ]
    assert "1 positive, 1 negative, 2 unreadable, 1 empty text" in result.err
    assert cli("predict", mixed, "--by", "shop").out.splitlines()[-1].split() == ["b", "0", "0", "n/a", "1"]


@pytest.mark.parametrize("verb", ["predict", "evaluate", "explain"])
def test_the_warning_counts_them_and_names_the_remedy(cli, mixed, verb):
    warning = cli(verb, mixed).err
    assert "cannot read 2 of 4 reviews, as they are in another language" in warning
    assert "--accurate" in warning.partition(". ")[0]


def test_python_warns_in_its_own_terms():
    with pytest.warns(UserWarning, match="`accurate=True` reads other languages"):
        assert SentimentClassifier.load().summarise([CHINESE, HAPPY])["unreadable"] == 1


def test_evaluate_scores_the_readable_reviews_apart(cli, mixed):
    scores = cli("evaluate", mixed, "--json").json
    assert (scores["reviews"], scores["unreadable"]) == (4, 2)
    assert (scores["readable"]["reviews"], scores["readable"]["accuracy"]) == (2, 100)


def test_explain_leaves_them_out_of_a_domain_s_share(cli, mixed):
    shops = cli("explain", mixed, "--domain-column", "shop", "--json").json["complaints"]
    assert [(shop["reviews"], shop["negative"], shop["unreadable"]) for shop in shops] == [(2, 1, 1), (0, 0, 1)]
    assert "0 of 0 readable reviews" in cli("explain", mixed, "--domain-column", "shop").out


def test_unknown_english_is_not_called_another_language(cli, tmp_path):
    warning = cli("predict", write_csv(tmp_path / "in.csv", [("Blorpy zibbet",), ("🦩",)], ("text",))).err
    assert "does not know the words" in warning
    assert "language" not in warning


def test_a_stray_foreign_review_gets_a_note_but_no_warning(cli, tmp_path):
    result = cli("predict", write_csv(tmp_path / "in.csv", [(SPANISH,), *[(HAPPY,)] * 19], ("text",)))
    assert "1 not English" in result.err
    assert "language" not in result.err


@pytest.mark.parametrize("start", [[], ["--from-scratch"]])
def test_a_model_reads_the_language_that_it_was_taught_and_no_other(cli, tmp_path, start):
    french = write_csv(tmp_path / "french.csv", [("Il est très mauvais, je suis déçu",)], ("text",))
    chinese = write_csv(tmp_path / "chinese.csv", [(CHINESE,)], ("text",))
    assert "another language" in cli("predict", french).err
    cli("learn", write_csv(tmp_path / "labels.csv", FRENCH), "--model", "model", "--force", *start)
    result = cli("predict", french, "--model", "model")
    assert result.rows[0]["note"] in ("", "unsure")
    assert "another language" not in result.err
    assert "another language" in cli("predict", chinese, "--model", "model").err
