"""A lock stays a true record when params.yaml gains a key, and says why it moved."""

import pytest

from tools import lock


@pytest.mark.parametrize(("locked", "departs"), [({"min_support": 10}, False), ({"min_ratio": 1.3}, True)])
def test_a_key_that_is_written_with_its_default_is_no_departure(monkeypatch, locked, departs):
    stage = {"params": {"experiments/chinese10/params.yaml": {"patterns": locked}}, "outs": []}
    change = ("mine_patterns", "changed deps", "params.yaml", {"patterns": "modified"})
    monkeypatch.setattr(lock, "_stages_of", lambda file: {"mine_patterns": stage})
    monkeypatch.setattr(lock, "_changes", lambda folder: [change])
    assert bool(lock.departures_from_lock("chinese10")) == departs


@pytest.mark.parametrize(("public", "departs"), [("amazon20", False), ("dsc24", True)])
def test_a_key_that_a_stage_begins_to_list_is_held_to_the_rest_of_the_lock(monkeypatch, public, departs):
    download = {"params": {"experiments/amazon20/params.yaml": {"corpora.amazon20.source": {"public": public}}}}
    stages = {"download": {**download, "outs": []}, "trace_code": {"outs": []}}
    change = ("trace_code", "changed deps", "params.yaml", {"corpora.amazon20.source": "new"})
    monkeypatch.setattr(lock, "_stages_of", lambda file: stages)
    monkeypatch.setattr(lock, "_changes", lambda folder: [change])
    assert bool(lock.departures_from_lock("amazon20")) == departs


def test_a_lock_holds_though_it_is_older_than_one_of_its_stages():
    assert lock.departures_from_lock("amazon20-blan") == []


def test_a_stage_that_the_lock_never_ran_is_a_departure(monkeypatch):
    monkeypatch.setattr(lock, "_changes", lambda folder: [("train@new", "changed deps", "params.yaml", "new")])
    assert lock.departures_from_lock("amazon20-blan")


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
