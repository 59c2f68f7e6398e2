"""`lifesent add`, `imports` and `remove`, and the report of a workspace."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from lifesent import SentimentClassifier
from lifesent.analysis.scoring import Scorer
from support.example_export import write_example_export
from support.workspaces import WITH_IDS, WITHOUT_IDS, stored_bytes, texts

GOOD, BAD = "Excellent, I love it.", "Terrible, a waste of money."

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    """Many of its reviews have the text and the date of another."""
    return pd.read_csv(write_example_export(tmp_path_factory.mktemp("year") / "year.csv", monthly=60))


def without_sources(report):
    """All but the notes, and which file and row a review came from."""
    quotes = [{key: quote[key] for key in quote.keys() - {"row", "file"}} for quote in report["quotes"]]
    return report | {"quotes": quotes, "summary": report["summary"] | {"file": None}, "notes": None}


@pytest.mark.parametrize("has_ids", [True, False])
def test_twelve_overlapping_exports_give_the_report_of_the_whole_file(cli, year, has_ids):
    year = year.drop(columns="reviewer name")
    if has_ids:
        year.insert(0, "review_id", [f"r{row}" for row in year.index])
    year.to_csv("year.csv", index=False)
    months = year["date"].str[5:7].astype(int)
    model = SentimentClassifier.load()
    for month in (3, 1, 2, *range(12, 3, -1)):
        year[months.between(month - 2, month)].iloc[::-1].to_csv(f"{month}.csv", index=False)
        model.add(f"{month}.csv", "kept")
    whole = cli("report", "year.csv", "--json").json
    assert whole["summary"]["reviews"] == 720 and len(whole["topics"]) > 5
    assert without_sources(cli("report", "kept", "--json").json) == without_sources(whole)


def test_a_report_scores_nothing_and_changes_nothing(cli, year, monkeypatch):
    model = SentimentClassifier.load()
    model.add(year, "kept")
    before, usual = stored_bytes(), cli("report", "kept", "--json").json
    for flags in (("--topics", "refund, fees"), ("--threshold", 0.99, "--judge-by", "text")):
        year.to_csv("year.csv", index=False)
        of_file, of_workspace = (cli("report", source, *flags, "--json").json for source in ("year.csv", "kept"))
        assert without_sources(of_workspace) == without_sources(of_file) != without_sources(usual)
    monkeypatch.setattr(Scorer, "score", None)
    assert cli("report", "kept", "--json").json == usual == model.report("kept").to_json()
    assert stored_bytes() == before


def test_an_edit_replaces_the_older_review_until_its_import_is_removed(cli, add):
    first = [("a", "2024-01-05", 5, GOOD), ("b", "2024-01-06", 5, "Fine so far.")]
    assert add("first.csv", first) == [2, 0, 0, 0]
    assert add("second.csv", [("b", "2024-01-06", 1, "Now the zanzibar hinge broke."), first[0]]) == [0, 1, 1, 0]
    assert add("first again.csv", first) == [0, 0, 2, 0]
    assert add("older.csv", [("b", "2024-01-01", 3, "Just unpacked.")]) == [0, 0, 1, 0]
    assert texts(cli) == [GOOD, "Now the zanzibar hinge broke."]

    gone = cli("remove", "second.csv", "--from", "kept", "--json").json
    assert gone == {"import": 2, "file": "second.csv", "removed": 0, "restored": 1, "reviews": 2}
    assert b"zanzibar" not in stored_bytes() and b"second.csv" not in stored_bytes()
    cli("remove", 1, "--from", "kept")
    assert texts(cli) == [GOOD, "Fine so far."]
    assert set(pd.read_csv("tables/rows.csv")["file"]) == {"first again.csv"}
    cli("remove", 3, "--from", "kept")
    assert texts(cli) == ["Just unpacked."]
    assert [one["import"] for one in cli("imports", "kept", "--json").json["imports"]] == [4]
    assert "no import '3'" in cli("remove", 3, "--from", "kept", status=1).err


def test_without_ids_equal_rows_of_one_export_all_count(add):
    twice = [("2024-01-05", 5, "Great app")] * 2
    assert add("a.csv", twice, WITHOUT_IDS) == [2, 0, 0, 0]
    assert add("b.csv", [*twice, twice[0], ("2024-01-06", 5, "Great app")], WITHOUT_IDS) == [2, 0, 2, 0]
    assert add("with ids.csv", [("a", *twice[0]), ("b", "2024-01-07", 5, "Great app")]) == [1, 0, 1, 0]
    for product in ("kettle", "toaster"):
        row = ("2024-02-01", 5, "Great app", product)
        assert add("products.csv", [row], (*WITHOUT_IDS, "product")) == [1, 0, 0, 0]


def test_tags_tell_apart_the_exports_of_two_companies(cli, add):
    for company in ("Ours", "Theirs"):
        assert add("a.csv", [("2024-01-05", 5, "Great app")], WITHOUT_IDS, "--tag", f"company={company}")[0] == 1
    assert cli("report", "kept", "--where", "company=ours", "--json").json["summary"]["reviews"] == 1
    assert "has its own column 'Stars'" in cli("add", "a.csv", "--to", "kept", "--tag", "Stars=1", status=1).err


def test_ids_that_each_export_counts_afresh_lose_no_review(add):
    for month in (1, 2):
        rows = [(100 + n, f"2024-0{month}-0{n}", 1, f"{BAD} Number {month}{n}.") for n in (3, 1, 5, 8)]
        assert add(f"{month}.csv", rows) == [4, 0, 0, 0]


def test_people_are_not_stored_unless_asked_for(cli, year):
    year.assign(id=[f"secret{row}" for row in year.index]).to_csv("year.csv", index=False)
    assert "'reviewer name'" in cli("add", "year.csv", "--to", "kept").err
    assert b"Shopper" not in stored_bytes() and b"secret" not in stored_bytes()
    assert "keeps no column" in cli("report", "kept", "--by", "reviewer name", status=1).err


def test_the_model_and_the_topics_are_remembered(cli, add):
    add("a.csv", [("a", "2024-01-05", "", "A good lid.")], WITH_IDS, "--threshold", 1, "--topics", "lid, jug")
    add("b.csv", [("b", "2024-01-05", "", "A good jug.")])
    found = cli("report", "kept", "--json").json
    assert found["summary"]["unhappy"] == 2 and "The topics come from a list." in found["notes"]
    assert "scored again" in cli("add", "b.csv", "--to", "kept", "--model", "packaged").err
    found = cli("report", "kept", "--json").json
    assert found["summary"]["unhappy"] == 0 and [topic["topic"] for topic in found["topics"]] == ["lid", "jug"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("add", "a.csv", "--to", "."), "is not a workspace"),
        (("add", "missing.csv", "--to", "new"), "missing.csv"),
        (("add", "kept", "--to", "new"), "is a workspace"),
        (("add", "a.csv", "--to", "new", "--keep", "strs"), "Did you mean stars"),
        (("imports", "new"), "is not a workspace"),
        (("remove", "1", "--from", "new"), "is not a workspace"),
        (("report", "kept", "--scale", "1-5"), "Leave out `--scale"),
        (("report", "kept", "--save-topics", "kept/workspace.sqlite"), "would replace"),
    ],
)
def test_a_mistake_gets_its_remedy_and_makes_nothing(cli, add, arguments, message):
    add("a.csv", [("a", "2024-01-05", 5, GOOD)])
    before = stored_bytes()
    assert message in cli(*arguments, status=1).err
    assert stored_bytes() == before and not Path("new").exists()


@pytest.mark.parametrize("verb", [("report",), ("imports",), ("add", "a.csv", "--to"), ("remove", 1, "--from")])
def test_a_newer_or_damaged_workspace_is_refused_by_name(cli, add, verb):
    add("a.csv", [("a", "2024-01-05", 5, GOOD)])
    with closing(sqlite3.connect("kept/workspace.sqlite")) as database:
        database.execute("PRAGMA user_version = 3")
    before = stored_bytes()
    assert "kept has format version 3, and this lifesent reads up to 2" in cli(*verb, "kept", status=1).err
    assert stored_bytes() == before
    Path("kept/workspace.sqlite").write_bytes(b"not a database" * 100)
    assert "kept is damaged" in cli(*verb, "kept", status=1).err


def test_python_does_the_same(cli, year):
    year.to_csv("year.csv", index=False)
    model = SentimentClassifier.load()
    assert model.add("year.csv", "ours") == cli("add", "year.csv", "--to", "theirs", "--json").json
    ours, theirs = model.imports("ours"), cli("imports", "theirs", "--json").json["imports"]
    assert [one | {"added_at": None} for one in ours] == [one | {"added_at": None} for one in theirs]
    assert model.remove(1, "ours") == cli("remove", 1, "--from", "theirs", "--json").json
    assert model.report("ours").answer == ["No review can be judged, in 0 rows."]
