import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesent.errors import LifesentError
from lifesent.storage.atomic import atomic_path
from lifesent.storage.bundle import load_bundle, save_bundle
from lifesent.storage.cache import filling, open_memo
from lifesent.storage.checksums import code_files
from lifesent.storage.file_names import file_stem

KEYS = st.sampled_from(["$array", "$$", "$"]) | st.text(max_size=4)
LEAVES = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
ARRAYS = st.lists(st.integers(-9, 9), max_size=3).map(np.array)
VALUES = st.recursive(LEAVES | ARRAYS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=8)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(state=st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_state_comes_back_as_it_was(state, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    save_bundle(folder, "model", state)
    np.testing.assert_equal(load_bundle(folder, "model"), state)


@pytest.fixture
def saved(tmp_path):
    save_bundle(tmp_path, "model", {"weights": np.arange(100.0), "bias": 0.25})
    return tmp_path


def test_saving_again_leaves_one_set_of_files_and_the_users_own(saved):
    (saved / "model-notes.npz").touch()
    save_bundle(saved, "model", {"weights": np.ones(2)})
    assert len(list(saved.iterdir())) == 3
    assert (saved / "model-notes.npz").exists()


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("*.json", lambda raw: raw[:-9]),
        ("*.json", lambda raw: raw.replace(b"0.25", b"0.75")),
        ("*.json", lambda raw: b"[]"),
        ("*.npz", lambda raw: raw[:300] + b"\xff" + raw[301:]),
        ("*.npz", lambda raw: b""),
    ],
)
def test_damage_is_refused_by_name(saved, pattern, damage):
    file = next(saved.glob(pattern))
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(LifesentError, match=f"{saved} is damaged"):
        load_bundle(saved, "model")


def test_a_newer_format_is_refused(saved):
    (saved / "model.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(LifesentError, match=r"version 99.*Upgrade"):
        load_bundle(saved, "model")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(OSError, match="full"), atomic_path(tmp_path / "out") as partial:
        partial.write_text("ne")
        raise OSError("full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_memo_entry_exists_only_once_it_is_whole_and_the_switch_hides_it(monkeypatch):
    with open_memo("work") as memo:
        with pytest.raises(KeyError), filling(memo.entry(1)):
            raise KeyError
        assert not memo.entry(1).exists()
        for _ in range(2):
            with filling(memo.entry(1)) as folder:
                (folder / "result").touch()
        assert memo.entry(1).exists()
        assert not memo.entry(2).exists()
    monkeypatch.setenv("LIFESENT_MEMO", "off")
    with open_memo("work") as memo:
        assert not memo.entry(1).exists()


def test_names_never_become_paths_or_collide():
    stems = [file_stem(name).lower() for name in ("../x", "/x", "x", "X", "", ".", "酒店", "汽车", "y" * 999)]
    assert len(set(stems)) == len(stems)
    assert all(stem.replace("-", "").replace("_", "").isalnum() and len(stem) < 60 for stem in stems)


def test_a_modules_code_includes_lazy_imports_and_no_other_method():
    files = code_files("lifesent.methods.neural.tsn")
    assert "lifesent/methods/neural/networks/kernels.py" in files
    assert "lifesent/methods/neural/networks/blan_network.py" not in files
    assert "lifesent/methods/neural/networks/blan_network.py" in code_files("lifesent.methods.neural.blan")
