"""A released lock stays a true record when params.yaml gains a key."""

import pytest

from tools import lock


@pytest.mark.parametrize(("locked", "departs"), [({"min_support": 10}, False), ({"min_ratio": 1.3}, True)])
def test_a_key_that_is_written_with_its_default_is_no_departure(monkeypatch, locked, departs):
    stage = {"params": {"experiments/chinese10/params.yaml": {"patterns": locked}}, "outs": []}
    change = ("mine_patterns", "changed deps", "params.yaml", {"patterns": "modified"})
    monkeypatch.setattr(lock, "_stages_of", lambda file: {"mine_patterns": stage})
    monkeypatch.setattr(lock, "_changes", lambda folder: [change])
    assert bool(lock.departures_from_lock("chinese10")) == departs
