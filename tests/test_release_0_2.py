"""A topic list of 0.2.0 counts the same, and so does a report on the same file."""

import json
from collections import Counter

import pytest

from lifesent import SentimentClassifier
from lifesent.cli.main import main
from support.command import ROOT

FOLDER = ROOT / "tests/fixtures/release-0.2"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
REVIEWS, TOPICS = FOLDER / "reviews.csv", FOLDER / "topics.txt"
REPORT = json.loads((FOLDER / "report.json").read_text(encoding="utf-8"))

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Today's JSON of the file that the release reported on."""
    output = tmp_path_factory.mktemp("report") / "report.json"
    assert main(["report", str(REVIEWS), "-o", str(output)]) == 0
    return json.loads(output.read_text(encoding="utf-8"))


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
