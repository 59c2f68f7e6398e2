"""The packaged model on model-written texts of the sorts that are easy to get wrong."""

from pathlib import Path

import pytest

from support.command import write_csv

POSITIVE, NEGATIVE = "positive", "negative"
FOR_THE_DEFAULT_MODEL = {
    "emoji": {NEGATIVE: ["👎👎", "😠", "The seller 😡"], POSITIVE: ["😍", "My new mug 👍", "❤️❤️"]},
    "stretched words": {NEGATIVE: ["Awfullll", "Horrrrible", "The wooorst"], POSITIVE: ["Greaaaat", "Amaaaazing"]},
    "misspelt doubles": {NEGATIVE: ["Dissapointed", "Terible", "Horible"], POSITIVE: ["Excelent"]},
    "negated praise": {NEGATIVE: ["I don't like the taste.", "The staff werent friendly.", "This is not great."]},
}
SHORT_ENGLISH = {NEGATIVE: ["Laggy app", "Yuck"], POSITIVE: ["Yummy tacos", "Super comfy", "Fab decor"]}
FOR_THE_ENCODER = {
    NEGATIVE: [
        "It gave up the ghost within a week.",
        "Steer clear of this one.",
        "Der Akku ist nach einem Tag leer, sehr ärgerlich.",
        "Livraison en retard et colis abîmé.",
    ],
    POSITIVE: [
        "I couldn't be happier with it.",
        "It has not disappointed me yet.",
        "Worth its weight in gold.",
        "Sehr schöne Tasse, gerne wieder.",
    ],
}


def predict(cli, texts, *flags):
    rows = [(text, label) for label in texts for text in texts[label]]
    return cli("predict", write_csv(Path("texts.csv"), rows), *flags)


def wrong(result):
    return [row for row in result.rows if row["sentiment"] != row["label"]]


@pytest.mark.parametrize("sort", FOR_THE_DEFAULT_MODEL)
def test_the_default_model_makes_no_mistake(cli, sort):
    assert wrong(predict(cli, FOR_THE_DEFAULT_MODEL[sort])) == []


def test_a_real_word_is_not_read_as_another(cli):
    god, good = (float(row["p_positive"]) for row in predict(cli, {POSITIVE: ["Oh god.", "Oh good."]}).rows)
    assert god < 0.8 < good


def test_short_english_is_not_taken_for_another_language_and_no_mistake_is_sure(cli):
    result = predict(cli, SHORT_ENGLISH)
    assert "warning" not in result.err and {row["note"] for row in result.rows} <= {"", "unsure"}
    assert [row["note"] for row in wrong(result)] in ([], ["unsure"])


@pytest.mark.slow
def test_the_encoder_reads_most_idioms_double_negations_and_short_foreign_reviews(cli):
    result = predict(cli, FOR_THE_ENCODER, "--accurate")
    assert len(wrong(result)) <= len(result.rows) / 4
