"""Who may read a file that is written."""

import os
import stat

import pytest

from lifesent.storage.atomic import atomic_path, write_json
from lifesent.storage.cache import open_memo

pytestmark = pytest.mark.usefixtures("open_umask")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(("private", "modes"), [(True, (0o600, 0o700)), (False, (0o666, 0o777))])
def test_a_private_file_is_never_open_to_others(tmp_path, private, modes):
    target = tmp_path / "new" / "file"
    with atomic_path(target, private=private) as partial:
        partial.write_text("words")
        assert mode(partial) == modes[0]
    assert (mode(target), mode(target.parent)) == modes


@pytest.mark.parametrize("private", [True, False])
@pytest.mark.parametrize("earlier", [0o600, 0o640, 0o400])
def test_a_replaced_file_and_its_folder_keep_their_access(tmp_path, private, earlier):
    tmp_path.chmod(0o755)
    (target := tmp_path / "file").touch(earlier)
    with atomic_path(target, private=private) as partial:
        partial.write_text("words")
        assert mode(partial) == 0o600
    assert (mode(target), mode(tmp_path)) == (earlier, 0o755)


@pytest.mark.parametrize(("earlier", "later"), [(0o660, 0o600), (0o664, 0o644)])
def test_a_groups_access_does_not_pass_to_another_group(tmp_path, monkeypatch, earlier, later):
    (target := tmp_path / "file").touch(earlier)
    other = next((group for group in os.getgroups() if group != target.stat().st_gid), target.stat().st_gid + 1)
    try:
        os.chown(target, -1, other)
    except OSError:
        pytest.skip("this user is in one group only")

    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "chown", refuse)
    write_json(target, "words")
    assert mode(target) == later


def test_the_memo_of_tokenised_texts_is_private(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFESENT_CACHE", str(tmp_path))
    with open_memo("preprocess") as memo:
        assert mode(memo.root) == 0o700
