"""Workspaces that releases stored open whole. Never regenerate their fixtures."""

import json
import os
import shutil
import signal
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from lifesent.workspace.database import reading_workspace
from lifesent.workspace.stored_labels import tally_labels
from lifesent.workspace.stored_lessons import list_lessons
from lifesent.workspace.stored_topics import topic_rows
from support.command import ROOT, finish, start
from support.workspaces import WITHOUT_IDS, stored_bytes, texts

FORMAT_1, RELEASE = ROOT / "tests/fixtures/format-1", ROOT / "tests/fixtures/release-0.3"
KILL_BEFORE_THE_COMMIT = """
from lifesent.workspace import database
database._CACHE_KB = 10  # So that much is on the disk by then.
database._make_private = lambda _: os.kill(os.getpid(), 9)
"""


@pytest.fixture
def released(cli):
    """Unpacks the workspace as `kept`, beside its exports, and gives what its release said of it."""
    with tarfile.open(RELEASE / "workspace.tar.xz") as archive:
        archive.extractall(filter="data")
    Path("workspace").rename("kept")
    return json.loads((RELEASE / "workspace.json").read_text(encoding="utf-8"))


def format_version():
    with closing(sqlite3.connect("kept/workspace.sqlite")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def check_whole(cli, expected):
    found = cli("report", "kept", "--json").json
    assert found["summary"].items() >= expected["summary"].items()
    assert [{key: topic[key] for key in ("kind", "topic", "reviews")} for topic in found["topics"]] == expected[
        "topics"
    ]
    assert cli("imports", "kept", "--json").json["imports"] == [one | {"tags": {}} for one in expected["imports"]]
    with reading_workspace(Path("kept")) as workspace:
        assert tally_labels(workspace) == expected["labels"]
        assert list_lessons(workspace) == expected["lessons"]
        kept = {row.topic.name: row for row in topic_rows(workspace) if row.is_kept}
        assert {name: {"hidden": row.is_hidden, "words": list(row.topic.words)} for name, row in kept.items()} == (
            expected["kept_topics"]
        )
        query = "SELECT text FROM mentions JOIN texts USING (edition) WHERE topic = ?"
        counted = {text for (text,) in workspace.execute(query, [kept["Our biggest problem"].id])}
        assert counted >= set(expected["marks"]["in"]) and counted.isdisjoint(expected["marks"]["out"])


def test_edited_topics_marks_labels_and_a_lesson_are_all_there(cli, released):
    check_whole(cli, released)
    assert format_version() == 2 and Path("kept/workspace.sqlite").stat().st_mode & 0o077 == 0


def test_a_kill_during_the_migration_leaves_the_old_workspace(cli, released):
    assert finish(start("imports", "kept", before=KILL_BEFORE_THE_COMMIT)).status == -signal.SIGKILL
    assert format_version() == 1
    check_whole(cli, released)


def test_one_that_cannot_be_written_opens_unchanged(cli, released, monkeypatch):
    before = stored_bytes()
    monkeypatch.setattr(os, "access", lambda path, mode: not (mode & os.W_OK and "kept" in str(path)))
    check_whole(cli, released)
    assert stored_bytes() == before


def test_its_sources_go_on(cli, released):
    pd.read_csv("autumn.csv")[100:].to_csv("winter.csv", index=False)
    pd.read_csv("rival.csv")[10:].to_csv("rival again.csv", index=False)
    for file, *flags in (("winter.csv",), ("rival again.csv", "--tag", "company=Rival"), ("spring.csv",)):
        assert cli("add", file, "--to", "kept", "--json", *flags).json["reviews"] == released["summary"]["reviews"]
    assert cli("remove", "rival.csv", "--from", "kept", "--json").json["removed"] == 10


def test_a_workspace_of_format_1_opens_whole(cli, add):
    """Its second import overlaps the first, and edits the review `r3`."""
    shutil.copytree(FORMAT_1 / "workspace", "kept")
    expected = json.loads((FORMAT_1 / "workspace.json").read_text(encoding="utf-8"))
    assert cli("imports", "kept", "--json").json["imports"] == [one | {"tags": {}} for one in expected["imports"]]
    found = cli("report", "kept", "--json").json
    assert found["summary"].items() >= expected["summary"].items()
    assert {row["group"]: row["reviews"] for row in found["groups"]} == expected["groups"]
    assert {topic["topic"] for topic in found["topics"]} == {"lid", "delivery"}
    assert texts(cli) == expected["texts"]
    assert cli("remove", 2, "--from", "kept", "--json").json["restored"] == 1
    # Its reviews are still recognised, by id and by content.
    assert add("by id.csv", [("r1", "2024-01-01", 1, "Now it leaks.")]) == [0, 1, 0, 0]
    row = ("2024-01-02", 1, "The lid cracked in a week.", "kettle")
    assert add("by content.csv", [row], (*WITHOUT_IDS, "product")) == [0, 0, 1, 0]
