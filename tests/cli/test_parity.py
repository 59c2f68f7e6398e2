"""The command and Python give the same answers and save the same model, from files, lists and frames."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lifesent import LifesentError, SentimentClassifier
from lifesent.analysis import examples
from support.command import contents, starter_rows, write_csv

HEADER = ("text", "label", "category")
ROWS = [
    *((text, label, " Cafe\u0301  gear ") for text, label in starter_rows("cookware")[:25]),
    *((text, label, "") for text, label in starter_rows("novels")[:25]),
    ("<b>Not good</b> &amp; late", "negative", "Café gear"),
    ("  ", "positive", ""),
    ("Dieses Gerät funktioniert überhaupt nicht", "", ""),
]
TEXTS, LABELS, DOMAINS = map(list, zip(*ROWS[:-1], strict=True))

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def file(tmp_path):
    return write_csv(tmp_path / "in.csv", ROWS, HEADER)


@pytest.fixture(params=["file", "dicts", "frame"])
def reviews(request, file):
    if request.param == "frame":
        return pd.read_csv(file, dtype="string")
    return file if request.param == "file" else [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def answers(rows):
    return [(row["sentiment"], row["p_positive"], row["note"]) for row in rows]


def test_every_verb_gives_the_same_answers_and_the_same_model(cli, file, reviews):
    model = SentimentClassifier.load()
    assert model.learn(reviews) == cli("learn", file, "--model", "theirs", "--json").json
    model.save("ours")
    assert contents(Path("ours")) == contents(Path("theirs"))

    command = (file, "--model", "theirs", "--json")
    rows = model.label(reviews)
    if isinstance(rows, pd.DataFrame):
        rows = rows.astype(object).where(rows.notna(), None).to_dict("records")
    assert answers(rows) == answers(map(json.loads, cli("predict", *command).out.splitlines()))
    assert [row["note"] for row in rows[-2:]] == ["empty text", "mostly unknown words"]
    assert model.summarise(reviews, by="category") == cli("predict", *command, "--by", "category").json
    assert model.evaluate(reviews) == cli("evaluate", *command).json
    assert model.explain_reviews(reviews)["complaints"] == cli("explain", *command).json["complaints"]
    assert model.inspect(reviews)["negative"] == cli("inspect", file, "--json").json["negative"]
    assert model.domains() == cli("domains", *command[1:]).json["domains"]

    assert model.forget("Café  gear") == cli("forget", "Café gear", *command[1:]).json["removed"] == 26
    model.save("ours")
    assert contents(Path("ours")) == contents(Path("theirs"))


def test_the_same_files_are_written(cli, file):
    model = SentimentClassifier.load()
    model.summarise(file, to_label=5, output="ours.csv")
    model.explain_reviews(file, limit=3, output="ours.html")
    cli("predict", file, "--to-label", 5, "-o", "theirs.csv")
    cli("explain", file, "--limit", 3, "-o", "theirs.html")
    for suffix in ("csv", "html"):
        assert Path(f"ours.{suffix}").read_bytes() == Path(f"theirs.{suffix}").read_bytes()
    with pytest.raises(LifesentError, match=r"would replace.*`output`"):
        model.explain_reviews(file, output=file)


def test_fit_learns_in_the_same_lessons_as_the_command(cli, file, monkeypatch):
    monkeypatch.setattr(examples, "LESSON_ROWS", 10)
    cli("learn", file, "--model", "theirs", "--from-scratch")
    model = SentimentClassifier().fit(TEXTS, LABELS, domain=DOMAINS)
    model.save("ours")
    assert contents(Path("ours")) == contents(Path("theirs"))

    printed = cli("predict", file, "--model", "theirs").rows[:-1]
    loaded = SentimentClassifier.load("ours")
    assert loaded.predict(TEXTS, DOMAINS).tolist() == [row["sentiment"] for row in printed]
    assert model.predict_proba(TEXTS[:-1], DOMAINS[:-1])[:, 1].round(6).tolist() == [
        float(row["p_positive"]) for row in printed[:-1]
    ]


def test_a_frame_keeps_its_index_and_types_and_is_not_changed():
    texts = ["Excellent, I love it.", None, "It is a pan, I suppose."]
    frame = pd.DataFrame({"review": texts, "n": np.int8([1, 2, 3]), "note": "mine"}, index=[7, 7, 5])
    before, model = frame.copy(), SentimentClassifier.load()
    labelled = model.label(frame)
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(labelled[frame.columns], before)
    assert labelled["lifesent_note"].iloc[1] == "empty text" and labelled["p_positive"].isna().tolist() == [0, 1, 0]
    assert sorted(model.label(frame, to_label=3).index) == [5, 7]


def test_a_list_of_texts_needs_no_columns():
    model = SentimentClassifier.load()
    assert [row["sentiment"] for row in model.label(["Superb", None, "Awful"])] == ["positive", None, "negative"]
    assert model.label(pd.Series(["Superb", pd.NA]))[1]["note"] == "empty text"
    assert model.label([]) == []


@pytest.mark.parametrize(
    ("reviews", "options", "message"),
    [
        ([{"text": "Good enough", "stars": 9}, {"text": "Awful stuff", "stars": 1}], {}, '`scale="1-10"`'),
        (["Good"], {"text_colum": "text"}, "Did you mean text_column"),
        (["Good", 3], {}, r"reviews\[1\] is 3"),
        ({"text": ["Good"]}, {}, "Give a path, a pandas frame"),
        ("missing.csv", {}, "missing.csv"),
    ],
)
def test_faults_are_named_in_pythons_terms(reviews, options, message):
    with pytest.raises(LifesentError, match=message):
        SentimentClassifier.load().evaluate(reviews, **options)


def test_python_refuses_swapped_labels_too():
    model = SentimentClassifier.load()
    swapped = [{"text": text, "label": int(label == "negative")} for text, label in starter_rows("novels")]
    before = model.predict_proba(TEXTS)
    with pytest.warns(UserWarning, match="force=True"):
        assert model.learn(swapped)["refused"]
    np.testing.assert_array_equal(model.predict_proba(TEXTS), before)
    assert model.learn(swapped, force=True)["updated"]
