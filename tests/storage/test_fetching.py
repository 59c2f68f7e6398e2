import hashlib
import subprocess
import sys
import threading
import time
from dataclasses import replace

import pytest

from lifesent.errors import LifesentError
from lifesent.storage import fetching
from lifesent.storage.cache import cache_root
from lifesent.storage.fetching import Resource, fetch
from support.server import Reply, dead_address, serving

BODY = b"a review\n" * 20_000
OTHER = BODY.upper()
SHA256 = hashlib.sha256(BODY).hexdigest()
MD5 = hashlib.md5(BODY).hexdigest()


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture
def mirrored(server, tmp_path, monkeypatch):
    monkeypatch.setenv("LIFESENT_MIRROR", str(tmp_path))
    (tmp_path / "shop").mkdir()
    return tmp_path / "shop" / "a.txt"


def pinned(server, *replies):
    return Resource("shop/a.txt", server.offer("a.txt", *replies), SHA256, len(BODY))


def unpinned(server, *replies):
    return Resource("shop/a.txt", server.offer("a.txt", *replies))


def cached_files():
    return [path.name for path in cache_root().rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_a_file_is_downloaded_once(server):
    resource = pinned(server, BODY)
    assert fetch(resource) == fetch(resource) == cache_root() / "downloads" / "shop" / "a.txt"
    assert fetch(resource).read_bytes() == BODY
    assert server.requests == ["a.txt"]


def test_the_mirror_comes_before_the_cache_and_may_lack_files(server, mirrored):
    resource = pinned(server, BODY)
    assert fetch(resource) == resource.cached
    mirrored.write_bytes(BODY)
    assert fetch(resource) == mirrored


@pytest.mark.parametrize(("content", "fault"), [(OTHER, "SHA-256"), (BODY[:100], "size")], ids=["altered", "cut"])
def test_a_bad_copy_in_the_mirror_is_refused(server, mirrored, content, fault):
    mirrored.write_bytes(content)
    with pytest.raises(LifesentError, match=f"{fault}.*remove it from the mirror") as error:
        fetch(pinned(server, BODY))
    assert str(mirrored) in str(error.value)
    assert server.requests == []


def test_a_mirror_that_is_no_folder_is_named(server, tmp_path, monkeypatch):
    monkeypatch.setenv("LIFESENT_MIRROR", str(tmp_path / "typo"))
    with pytest.raises(LifesentError, match="typo, which is not a folder"):
        fetch(pinned(server, BODY))


@pytest.mark.parametrize("checksum", [{"sha256": SHA256}, {"md5": MD5}], ids=["sha256", "md5"])
def test_a_download_with_a_bad_checksum_is_not_kept(server, checksum):
    resource = replace(unpinned(server, OTHER, BODY), **checksum)
    with pytest.raises(LifesentError, match=r"checksum.*LIFESENT_MIRROR"):
        fetch(resource)
    assert cached_files() == []
    assert fetch(resource).read_bytes() == BODY


@pytest.mark.parametrize("make", [pinned, unpinned])
def test_a_cached_file_that_changed_is_refused(server, make):
    resource = make(server, BODY)
    fetch(resource).write_bytes(OTHER)
    with pytest.raises(LifesentError, match="Delete it and run again"):
        fetch(resource)


def test_an_unpublished_checksum_is_recorded_and_holds_for_later_downloads(server):
    resource = unpinned(server, BODY, OTHER)
    fetch(resource).unlink()
    assert resource.record.read_text() == SHA256 + "\n"
    with pytest.raises(LifesentError, match=r"recorded on first use.*a\.txt\.sha256"):
        fetch(resource)
    resource.record.unlink()
    assert fetch(resource).read_bytes() == OTHER


def test_an_unpublished_checksum_is_recorded_for_the_mirror_too(server, mirrored):
    resource = unpinned(server, BODY)
    mirrored.write_bytes(BODY)
    fetch(resource).write_bytes(OTHER)
    with pytest.raises(LifesentError, match="recorded on first use"):
        fetch(resource)


@pytest.mark.parametrize("fault", [Reply(status=503), Reply(status=429), Reply(BODY, cut_at=70_000)])
def test_a_passing_fault_is_retried(server, fault):
    assert fetch(pinned(server, fault, fault, BODY)).read_bytes() == BODY


def test_the_servers_pause_is_kept_up_to_two_minutes(server, monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    refusals = Reply(status=429, retry_after=7), Reply(status=503, retry_after=3600)
    assert fetch(pinned(server, *refusals, BODY)).read_bytes() == BODY
    assert pauses == [7, 120]


@pytest.mark.parametrize(
    ("reply", "reason", "attempts"),
    [(Reply(BODY, cut_at=70_000), "cut off", 3), (Reply(status=500), "500", 3), (Reply(b"Gone", 404), "404", 1)],
)
def test_a_lasting_fault_leaves_no_file_and_no_checksum(server, reply, reason, attempts):
    with pytest.raises(LifesentError, match=f"{reason}.*LIFESENT_MIRROR"):
        fetch(unpinned(server, reply))
    assert len(server.requests) == attempts
    assert cached_files() == []


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.05)
    release = threading.Event()
    with pytest.raises(LifesentError, match="stopped answering"):
        fetch(pinned(server, Reply(BODY, wait_for=release)))
    release.set()


def test_no_network_gives_the_remedy(monkeypatch):
    remedy = r"cannot be reached.*shop/a\.txt.*LIFESENT_MIRROR"
    with dead_address(monkeypatch) as address, pytest.raises(LifesentError, match=remedy):
        fetch(Resource("shop/a.txt", f"{address}/a.txt", SHA256))


def test_a_cache_that_cannot_be_written_gives_the_remedy(server):
    (cache_root() / "downloads").write_text("a file in the folder's place")
    with pytest.raises(LifesentError, match="LIFESENT_CACHE"):
        fetch(pinned(server, BODY))


def test_two_processes_share_one_download(server):
    release = threading.Event()
    resource = pinned(server, Reply(BODY, wait_for=release))
    script = (
        "import filelock, pooch, requests; from lifesent.storage.fetching import Resource, fetch\n"
        f"print('ready', flush=True); print(fetch({resource!r}))"
    )
    processes = [subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [process.stdout.readline() for process in processes] == ["ready\n"] * 2
    # Without the lock, both would have asked by the time that the server answers.
    threading.Timer(0.3, release.set).start()
    assert [process.communicate()[0].strip() for process in processes] == [str(resource.cached)] * 2
    assert server.requests == ["a.txt"]
