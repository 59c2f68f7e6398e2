"""A lock says why it moved."""

from tools import lock


def test_only_stages_whose_inputs_stayed_explain_a_moved_lock(tmp_path, capsys):
    file = tmp_path / "dvc.lock"
    stages = "stages: {download: {deps: a, outs: b}, train: {deps: %s, outs: %s}, evaluate: {deps: %s, outs: %s}}"
    file.write_text(stages % tuple("bccd"))
    with lock.explaining_lock(file, "starter"):
        file.write_text(stages % tuple("bxxy"))
    assert "dvc.lock moved: train gave other bytes" in capsys.readouterr().out
    with lock.explaining_lock(file, "starter"):
        file.write_text(stages % tuple("eccd"))
    assert capsys.readouterr().out == ""
