"""Files that wait to be added."""

import subprocess
import sys

import pytest

from lifesent.workspace.uploads import UPLOADS, discard_unfinished_uploads, list_uploads, receiving_upload
from support.command import ROOT

_RECEIVE = """
import sys
from pathlib import Path
from lifesent.workspace.uploads import receiving_upload
with receiving_upload(Path(sys.argv[1]), "reviews.csv") as (_, stream):
    print("receiving", flush=True)
    stream.write(sys.stdin.buffer.read())
"""


@pytest.fixture
def receiving(tmp_path):
    """Another process, in the middle of an upload."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _RECEIVE, tmp_path], cwd=ROOT / "src", **pipes) as process:
        assert process.stdout.readline()
        yield process


def test_a_second_server_leaves_an_upload_in_progress(tmp_path, receiving):
    discard_unfinished_uploads(tmp_path)
    receiving.communicate(b"Arrived late.")
    discard_unfinished_uploads(tmp_path)
    assert [upload.path.read_bytes() for upload in list_uploads(tmp_path)] == [b"Arrived late."]


def test_an_upload_that_a_kill_cut_short_is_deleted(tmp_path, receiving):
    receiving.kill()
    receiving.wait()
    assert list(tmp_path.rglob("reviews.csv"))
    discard_unfinished_uploads(tmp_path)
    assert not list((tmp_path / UPLOADS).iterdir())


def test_an_upload_that_fails_leaves_nothing(tmp_path):
    with pytest.raises(ConnectionError), receiving_upload(tmp_path, "reviews.csv"):
        raise ConnectionError
    assert not list((tmp_path / UPLOADS).iterdir())


def test_an_upload_is_private(tmp_path, open_umask):
    with receiving_upload(tmp_path, "reviews.csv") as (_, stream):
        stream.write(b"Arrived late.")
    assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}
