"""A kill, a full disk or another command loses nothing of a workspace, and a file's report leaves no text behind."""

import os
import signal
import sqlite3
import subprocess
from pathlib import Path

import pytest

from lifesent.errors import LifesentError
from lifesent.workspace.database import reading_workspace
from support.command import finish, start, write_csv

HEADER = ("review_id", "stars", "text")
KILL_BEFORE_THE_END = """
from lifesent.workspace import analysing, database
database._CACHE_KB = 10  # So that much is on the disk by then.
analysing.count_mentions = lambda *_: os.kill(os.getpid(), 9)
"""
LITTLE_ROOM = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))"


def export(name, ids):
    return write_csv(Path(name), [(f"r{n}", 1, f"Broke on day {n}. {'So sad. ' * 40}") for n in ids], HEADER)


def reviews(cli):
    return cli("report", "kept", "--json").json["summary"]["reviews"]


@pytest.mark.parametrize(
    ("fault", "status", "said"), [(KILL_BEFORE_THE_END, -signal.SIGKILL, ""), (LITTLE_ROOM, 1, "Free some space")]
)
def test_an_import_that_is_cut_short_leaves_the_workspace_as_it_was(cli, fault, status, said):
    cli("add", export("a.csv", range(10)), "--to", "kept")
    before = cli("report", "kept", "--json").json
    result = finish(start("add", export("b.csv", range(5, 1000)), "--to", "kept", before=fault))
    assert result.status == status and said in result.err and "Traceback" not in result.err
    assert cli("report", "kept", "--json").json == before
    cli("add", "b.csv", "--to", "kept")
    assert reviews(cli) == 1000


def test_a_first_import_that_is_killed_can_be_made_again(cli):
    finish(start("add", export("a.csv", range(300)), "--to", "kept", before=KILL_BEFORE_THE_END))
    assert "holds no reviews yet" in cli("report", "kept", status=1).err
    cli("add", "a.csv", "--to", "kept")
    assert reviews(cli) == 300


def test_two_imports_at_once_are_both_kept(cli):
    files = [export("a.csv", range(600)), export("b.csv", range(400, 1000))]
    processes = [start("add", file, "--to", "kept") for file in files]
    assert [finish(process).status for process in processes] == [0, 0]
    assert reviews(cli) == 1000


def test_even_a_killed_report_leaves_no_text_behind(cli, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    file = export("a.csv", range(1000))
    assert finish(start("report", file, before=KILL_BEFORE_THE_END)).status == -signal.SIGKILL
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["a.csv"]


def test_a_workspace_is_its_owners_alone(add, open_umask):
    add("a.csv", [("a", "2024-01-05", 5, "Good.")])
    assert [path.stat().st_mode & 0o077 for path in (Path("kept"), Path("kept/workspace.sqlite"))] == [0, 0]


def test_git_passes_over_a_workspace(add):
    add("a.csv", [("a", "2024-01-05", 5, "Good.")])
    subprocess.run(["git", "init", "-q"], check=True)
    assert subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"], text=True) == "a.csv\n"


def test_a_reader_who_cannot_write_is_told_that_the_owner_wrote(add, monkeypatch):
    add("a.csv", [("a", "2024-01-05", 5, "Good.")])
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(LifesentError, match="changed by its owner"), reading_workspace(Path("kept")):
        add("b.csv", [("b", "2024-01-06", 5, "Fine.")])


def test_an_old_sqlite_is_refused_by_name(cli, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "need 3.35 or later" in cli("report", "example", status=1).err
