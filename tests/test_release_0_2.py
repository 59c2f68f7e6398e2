"""What 0.2.0 saved still opens and counts the same, and what it documented still runs."""

import doctest
import json
import shlex
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from lifesent import SentimentClassifier
from lifesent.cli.main import main
from support.command import ROOT, starter_rows, write_csv
from support.releases import Release

RELEASE = Release("0.2")
EXPECTED = RELEASE.expected
REVIEWS, TOPICS = RELEASE.folder / "reviews.csv", RELEASE.folder / "topics.txt"
REPORT = json.loads((RELEASE.folder / "report.json").read_text(encoding="utf-8"))
ROWS = [*starter_rows("cameras")[:30], *starter_rows("cookware")[:30]]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def model(tmp_path):
    shutil.unpack_archive(RELEASE.folder / "model.tar.xz", tmp_path)
    return tmp_path / "model"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Today's JSON of the file that the release reported on."""
    output = tmp_path_factory.mktemp("report") / "report.json"
    assert main(["report", str(REVIEWS), "-o", str(output)]) == 0
    return json.loads(output.read_text(encoding="utf-8"))


@pytest.fixture
def workplace(tmp_path, monkeypatch):
    """A folder with the files that the examples name. All are English, so only the smaller encoder is needed."""
    monkeypatch.chdir(tmp_path)
    rows = [(text, label, f"product {row % 2}", "NZ", "2.1") for row, (text, label) in enumerate(ROWS)]
    for name in ("reviews", "labels", "notes", "may", "june", "avis"):
        write_csv(Path(f"{name}.csv"), rows, ("text", "label", "product", "country", "version"))
    shutil.copytree(ROOT / "data/starter", "data/starter")
    shutil.copytree(ROOT / "tests/fixtures/format-1/methods/blan", "data/build/starter/runs/blan-pooled/models/pooled")


def test_a_model_with_an_encoder_and_three_classes_opens_and_can_forget(model):
    loaded = SentimentClassifier.load(model)
    assert loaded.classes_.tolist() == EXPECTED["classes"]
    (domain,), (released,) = loaded.domains(), EXPECTED["domains"]
    assert domain.items() >= released.items()
    assert loaded.forget("cookware") == EXPECTED["forgotten"]


@pytest.mark.slow
def test_that_model_predicts_the_same_and_knows_its_reviews_after_saving_again(model, tmp_path):
    SentimentClassifier.load(model).save(tmp_path / "again")
    for folder in (model, tmp_path / "again"):
        loaded = SentimentClassifier.load(folder)
        for domain, probabilities in EXPECTED["probabilities"].items():
            # Another processor can round the encoder's int8 sums differently.
            np.testing.assert_allclose(loaded.predict_proba(EXPECTED["texts"], domain), probabilities, atol=0.01)
    assert loaded.learn(RELEASE.folder / "labels.csv", domain="cookware")["new"] == 0


def test_a_saved_topic_list_counts_the_same_reviews():
    rows = SentimentClassifier.load().report(REVIEWS, topics=TOPICS).rows
    assert set(rows.columns) >= set(EXPECTED["rows_columns"])
    # Whether a mention is a complaint or praise is a judgement, which a later release may correct.
    mentions = Counter()
    for complaints, praise in rows[["complaints", "praise"]].fillna("").itertuples(index=False):
        mentions.update({*complaints.split("; "), *praise.split("; ")} - {""})
    assert mentions == EXPECTED["mentions"]


def types_by_column(table):
    """A summary is one row, and a list of sentences is one column. A null has no type."""
    rows = [table] if isinstance(table, dict) else [row if isinstance(row, dict) else {"": row} for row in table]
    columns = {column for row in rows for column in row}
    return {column: {type(row[column]) for row in rows} - {type(None)} for column in columns}


@pytest.mark.parametrize("name", REPORT)
def test_each_table_of_a_report_keeps_its_columns_and_their_types(report, name):
    assert type(report[name]) is type(REPORT[name])
    assert types_by_column(report[name]).items() >= types_by_column(REPORT[name]).items()


def test_a_report_keeps_its_plain_counts(report):
    """Those that follow from the stars and dates alone. Topics, changes and sentences may be corrected."""

    def counts(found):
        totals = ("rows", "reviews", "unhappy", "neutral", "happy", "empty_text", "unreadable", "undated", "percent")
        unhappy = [row for row in found["trends"] if row["kind"] == "unhappy"]
        return (
            {key: found["summary"][key] for key in (*totals, "judged_by", "first_date", "last_date")},
            {(row["by"], row["group"]): (row["reviews"], row["unhappy"]) for row in found["groups"]},
            {row["period"]: (row["reviews"], row["count"]) for row in unhappy},
        )

    assert counts(report) == counts(REPORT)


@pytest.mark.parametrize("page", ["README", pytest.param("command", marks=pytest.mark.slow), "report"])
def test_the_commands_run(workplace, page):
    lines = RELEASE.commands(page)
    assert len(lines) >= 3
    for line in lines:
        assert main(shlex.split(line, comments=True)[1:]) == 0, line


def test_the_topic_list_of_the_docs_is_read(tmp_path):
    (tmp_path / "topics.txt").write_text(*RELEASE.blocks("report", "text"))
    texts = ["I cannot sign in.", "It never arrived.", "What a price!", "Fine."]
    rows = SentimentClassifier.load().label(texts, topics=tmp_path / "topics.txt")
    assert [row["topic"] or None for row in rows] == ["login", "late delivery", "price", None]


def test_the_python_session_gives_what_it_showed(workplace):
    names = {"texts": [text for text, _ in ROWS], "labels": [label for _, label in ROWS]}
    session = doctest.DocTestParser().get_doctest("\n".join(RELEASE.blocks("python")), names, "python.md", None, 0)
    # A report's sentences may be reworded, so any sentence will do.
    (sentence,) = (example for example in session.examples if example.source.startswith("report.answer"))
    sentence.source, sentence.want = f"isinstance({sentence.source.strip()}, str)\n", "True\n"
    failed, attempted = doctest.DocTestRunner().run(session)
    assert attempted and not failed
