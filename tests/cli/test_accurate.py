"""`--accurate` on each verb, with packaged heads that are on a tiny encoder; and at the end, with the real ones."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from lifesent import SentimentClassifier
from lifesent.analysis import additions, models
from lifesent.corpus.review import labels_of
from lifesent.methods.contract import log_odds
from lifesent.methods.lifelong_encoder.stack import Stack
from lifesent.text.tokenizer import Tokenizer
from support.command import contents, write_csv
from support.toy import tiny, tiny_encoder, toy_reviews, toy_task

pytestmark = pytest.mark.xdist_group("encoder")
FRENCH = "La bouilloire est tombée en panne au bout de deux semaines, je suis très déçue."
SURE, DOUBTED = "Excellent, I love it. Perfect and great, highly recommended.", "The lid was in the box."


@pytest.fixture
def tiny_heads(monkeypatch, tmp_path):
    other = shutil.copytree(tiny_encoder(), tmp_path / "multilingual")
    model = tiny("lifelong-encoder", multilingual_encoder=str(other)).fit(toy_task())
    model.heads_["foreign"].add([review.text for review in toy_reviews()], labels_of(toy_reviews()))
    model.stacks_["main"], model.tokenizer = Stack(band=4.0), Tokenizer()
    monkeypatch.setattr(additions, "_packaged", lambda folder: model)


@pytest.fixture
def mixed(tmp_path):
    return write_csv(tmp_path / "mixed.csv", [(SURE, "positive"), (DOUBTED, "negative"), (FRENCH, "negative")])


def p_positive(result):
    return [float(row["p_positive"]) for row in result.rows]


def test_a_report_counts_foreign_rows(cli, tiny_heads, mixed):
    assert cli("report", mixed, "--judge-by", "text", "--json", "--accurate").json["summary"]["unreadable"] == 0


def test_it_changes_doubtful_and_foreign_rows_and_with_encode_all_every_row(cli, tiny_heads, mixed):
    default, accurate, every = (cli("predict", mixed, *flag) for flag in ([], ["--accurate"], ["--encode-all"]))
    assert np.equal(p_positive(default), p_positive(accurate)).tolist() == [True, False, False]
    assert p_positive(every)[0] != p_positive(default)[0] and p_positive(every)[1:] == p_positive(accurate)[1:]
    assert "--accurate" in default.err and default.rows[2]["note"] not in ("", "unsure")
    assert "warning" not in accurate.err and accurate.rows[2]["note"] in ("", "unsure")


def test_python_gives_the_commands_answers(cli, tiny_heads, mixed):
    expected = p_positive(cli("predict", mixed, "--accurate"))
    loaded, plain = SentimentClassifier.load(accurate=True), SentimentClassifier.load()
    assert loaded.predict_proba([SURE, DOUBTED, FRENCH])[:, 1] == pytest.approx(expected, abs=1e-6)
    assert [row["p_positive"] for row in plain.label(mixed, accurate=True)] == expected
    assert plain.evaluate(mixed, accurate="all") == cli("evaluate", mixed, "--encode-all", "--json").json
    assert plain.predict_proba([DOUBTED])[0, 1] != pytest.approx(expected[1], abs=1e-3)


def test_an_explanation_says_how_far_the_encoder_moved_the_answer(cli, tiny_heads):
    (review,) = cli("explain", DOUBTED, "--accurate", "--json").json["reviews"]
    total = review["base"] + review["encoder"] + sum(span["contribution"] for span in review["spans"])
    assert review["encoder"] != 0 and total == pytest.approx(log_odds(review["p_positive"]), abs=1e-3)
    assert f"the encoder moved the log-odds by {review['encoder']:+.2f}" in cli("explain", DOUBTED, "--accurate").out
    assert "encoder" not in cli("explain", DOUBTED, "--json").json["reviews"][0]


def test_a_folder_that_learned_with_it_keeps_its_heads_and_forgets_in_them(cli, tiny_heads, mixed):
    SentimentClassifier.load(accurate=True).save("model")
    before = p_positive(cli("predict", mixed, "--accurate"))
    cli("learn", mixed, "--model", "model", "--domain", "kettles", "--accurate")
    taught = p_positive(cli("predict", mixed, "--model", "model"))
    assert taught == p_positive(cli("predict", mixed, "--model", "model", "--accurate"))
    assert taught[1] < before[1]
    cli("forget", "kettles", "--model", "model", "--accurate")
    assert p_positive(cli("predict", mixed, "--model", "model")) == before


@pytest.mark.parametrize("classes", [2, 3])
def test_the_encoder_that_came_with_lessons_goes_with_the_last_of_them(cli, tiny_heads, mixed, cameras, classes):
    cli("learn", cameras, "--model", "model", "--domain", "cameras", "--classes", classes)
    before = contents(Path("model"))
    cli("learn", mixed, "--model", "model", "--domain", "kettles", "--accurate")
    cli("learn", mixed, "--model", "model", "--domain", "pans")
    assert not cli("forget", "pans", "--model", "model").err
    assert additions.cascade_of(models.open_model(Path("model")).model)
    assert "no longer uses it. `--accurate`" in cli("forget", "kettles", "--model", "model").err
    assert contents(Path("model")) == before


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_in_python_neither_a_forgotten_nor_a_refused_lesson_leaves_the_encoder_on(tiny_heads, mixed):
    model = SentimentClassifier.load()
    before = model.label(mixed)
    model.learn(mixed, domain="kettles", accurate=True)
    assert model.label(mixed) != before
    model.forget("kettles")
    assert model.label(mixed) == before
    swapped = [{"text": f"{SURE} Order {number}.", "label": "negative"} for number in range(20)]
    assert model.learn(swapped, accurate=True)["refused"]
    assert model.label(mixed) == before


@pytest.mark.slow
@pytest.mark.parametrize("swapped", [False, True])
def test_labels_that_only_the_encoder_has_yet_to_learn_are_checked(cli, swapped):
    things = ["Telefon", "Kulaklık", "Çanta", "Ayakkabı", "Kitap", "Saat", "Masa", "Lamba", "Kalem", "Bardak"]
    praise = ["harika, çok memnun kaldım", "mükemmel, herkese tavsiye ederim", "çok güzel, teşekkürler"]
    blame = ["berbat, hiç memnun kalmadım", "çok kötü, sakın almayın", "bozuk geldi, tam bir hayal kırıklığı"]
    sides = ((praise, int(not swapped)), (blame, int(swapped)))
    rows = [(f"{thing} {words}.", label) for phrases, label in sides for words in phrases for thing in things]
    file = write_csv(Path("in.csv"), rows)
    cli("learn", file, "--model", "model")
    before = contents(Path("model"))
    result = cli("learn", file, "--model", "model", "--accurate", status=3 if swapped else 0)
    assert ("swapped" in result.out, contents(Path("model")) == before) == (swapped, swapped)


def test_the_heads_catch_up_with_rows_that_were_learned_without_them(cli, tiny_heads, mixed):
    cli("learn", mixed, "--model", "late")
    assert cli("learn", mixed, "--model", "late", "--accurate", "--json").json["updated"]
    assert not cli("learn", mixed, "--model", "late", "--json").json["updated"]
    cli("learn", mixed, "--model", "early", "--accurate")
    assert cli("predict", mixed, "--model", "late").out == cli("predict", mixed, "--model", "early").out


def test_from_scratch_the_heads_start_empty(cli, tiny_heads, tmp_path):
    rows = [(review.text, ("negative", "positive")[review.label]) for review in toy_reviews()]
    cli("learn", write_csv(tmp_path / "toy.csv", rows), "--model", "model", "--from-scratch", "--accurate")
    model = models.open_model(tmp_path / "model").model
    assert model.heads_["foreign"].sums is None and model.heads_["main"].sums is not None
    assert cli("evaluate", "toy.csv", "--model", "model", "--json").json["accuracy"] == 100


def test_with_three_classes_both_parts_get_an_encoder(cli, tiny_heads, mixed):
    plain, accurate = (cli("predict", mixed, "--classes", 3, *flag).rows for flag in ([], ["--accurate"]))
    assert accurate == cli("predict", mixed, "--classes", 3, "--encode-all").rows
    assert all(one["p_neutral"] != other["p_neutral"] for one, other in zip(plain, accurate, strict=True))
    cli("learn", mixed, "--model", "model", "--accurate")
    cli("learn", mixed, "--model", "model", "--classes", 3)
    model = models.open_model(Path("model")).model
    assert additions.cascade_of(model) is model.polarity_ and model.neutrality_.heads_


def test_another_method_or_a_missing_extra_is_refused_before_any_output(cli, mixed, tmp_path, monkeypatch):
    tiny("nb").fit(toy_task()).save(tmp_path / "nb")
    assert "this model is nb" in cli("predict", mixed, "--model", "nb", "--accurate", status=1).err
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    result = cli("predict", mixed, "--accurate", status=1)
    assert (result.out, result.err.count("\n")) == ("", 1) and '".[accurate]"' in result.err


@pytest.mark.slow
def test_the_packaged_heads_read_other_languages_and_hard_english(cli, tmp_path):
    rows = [
        (FRENCH, "negative"),
        ("Die Lampe ist wunderschön und kam sehr schnell an.", "positive"),
        ("质量太差了，用了两天就坏了。", "negative"),
        ("Pengiriman cepat, barangnya bagus sekali.", "positive"),
        ("It signs me out every time I close the lid.", "negative"),
    ]
    labelled = cli("predict", write_csv(tmp_path / "rows.csv", rows), "--accurate").rows
    assert [row["sentiment"] for row in labelled] == [label for _, label in rows]


FAULTS = {
    "emoji": "----++",
    "elongated_words": "----++",
    "negated_praise": "----",
    "language_false_alarm": "-++++",
    "idioms": "++--",
    "double_negation": "+++++",
    "language_missed": "---+",
}


def right_answers(cli, shared, name, *flags):
    rows = cli("predict", shared / f"faults/{name}.csv", *flags).rows
    return [(row["sentiment"] == "positive") == (sign == "+") for row, sign in zip(rows, FAULTS[name], strict=True)]


@pytest.mark.parametrize("name", list(FAULTS)[:3])
def test_the_default_model_mends_the_known_faults(cli, shared, name):
    assert all(right_answers(cli, shared, name))


def test_short_english_is_read_and_no_wrong_answer_to_it_is_sure(cli, shared):
    result = cli("predict", shared / "faults/language_false_alarm.csv")
    right = right_answers(cli, shared, "language_false_alarm")
    assert "warning" not in result.err and sum(right) >= 4
    assert all(row["note"] in ("", "unsure") for row in result.rows)
    assert all(is_right or row["note"] == "unsure" for row, is_right in zip(result.rows, right, strict=True))


@pytest.mark.slow
def test_the_encoder_mends_most_known_faults(cli, shared):
    right = [answer for name in FAULTS for answer in right_answers(cli, shared, name, "--accurate")]
    assert sum(right) >= 0.75 * len(right)
