"""The built encoder in the user's cache, when the disk is full, a build is killed or a file is damaged."""

import json
import shutil
import signal
from contextlib import contextmanager

import numpy as np
import pytest

from lifesent.errors import LifesentError
from lifesent.storage.cache import cache_root
from lifesent.storage.checksums import hash_path
from lifesent.text.encoders import build
from lifesent.text.encoders.frozen import FrozenEncoder
from support.toy import tiny_encoder

pytestmark = pytest.mark.xdist_group("encoder")


@contextmanager
def no_file_larger_than(size):
    resource = pytest.importorskip("resource")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def folders():
    return [path for path in (cache_root() / "encoders").iterdir() if path.is_dir()]


def test_a_full_disk_is_blamed_on_the_cache_and_leaves_nothing_behind():
    encoder = tiny_encoder()
    with pytest.raises(LifesentError, match="LIFESENT_CACHE") as fault, no_file_larger_than(1000):
        build.built_folder(encoder)
    assert str(cache_root()) in str(fault.value) and not folders()
    assert [build.built_folder(encoder)] == folders()


def test_nothing_is_written_through_a_memory_map_where_a_full_disk_is_a_bus_error(monkeypatch):
    encoder = tiny_encoder()
    with monkeypatch.context() as patch:
        patch.setattr("mmap.mmap", lambda *arguments, **options: pytest.fail("A file was mapped."))
        folder = build.built_folder(encoder)
    assert np.load(folder / build.WORDS).shape[1] == 32


def test_what_a_killed_build_left_is_cleared():
    shutil.copytree(tiny_encoder(), cache_root() / "encoders/.partial-killed")
    assert [build.built_folder(tiny_encoder())] == folders()


@pytest.mark.parametrize("file", [build.GRAPH, build.WORDS, build.PLACES, build.ABOUT, "tokenizer.json"])
def test_one_changed_bit_has_the_encoder_built_again(file):
    folder = build.built_folder(tiny_encoder())
    whole, content = hash_path(folder), bytearray((folder / file).read_bytes())
    content[len(content) // 2] ^= 1
    (folder / file).write_bytes(content)
    assert hash_path(build.built_folder(tiny_encoder())) == whole


def test_an_intact_cache_is_not_built_again(monkeypatch):
    folder = build.built_folder(tiny_encoder())
    monkeypatch.setattr(build, "_build", lambda *arguments: pytest.fail("It was built again."))
    assert json.loads((build.built_folder(tiny_encoder()) / build.ABOUT).read_bytes())["name"] == tiny_encoder()
    assert folders() == [folder]


def test_telemetry_is_switched_off_before_a_session_starts(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    calls, session = [], onnxruntime.InferenceSession
    monkeypatch.setattr(onnxruntime, "disable_telemetry_events", lambda: calls.append("off"))
    monkeypatch.setattr(onnxruntime, "InferenceSession", lambda *given: calls.append("session") or session(*given))
    FrozenEncoder(build.built_folder(tiny_encoder()))
    assert calls == ["off", "session"]
