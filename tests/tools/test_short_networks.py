"""The short networks agree with the starter's committed probabilities, and notice a changed equation."""

import pytest

from lifesent.corpus.tables import CorpusFolder
from lifesent.knowledge.knowledge_base import KnowledgeBase
from tools import short_networks
from tools.experiments import STARTER, load_experiment
from tools.repro import in_scratch


@pytest.fixture(scope="module")
def departures(tmp_path_factory):
    starter, folder = load_experiment(STARTER), tmp_path_factory.mktemp("starter")
    in_scratch(folder, starter.values)(["download", "preprocess"], 1)
    corpus = CorpusFolder(folder / starter.params.folders.build / "prepared")

    def departures(*names):
        runs = {name: short_networks.RUNS[name] for name in names}
        fresh = short_networks.probabilities(corpus, starter.params.entry.text, runs)
        return short_networks.differences(short_networks.committed_file(STARTER), fresh)

    return departures


def test_eq_2_without_its_filter_is_noticed_in_blan_alone(departures, monkeypatch):
    assert departures("blan-knowledge") == []
    monkeypatch.setattr(KnowledgeBase, "general", lambda *arguments: True)
    (found,) = departures("blan-knowledge", "tsn-alone")
    assert found.startswith("short blan-knowledge: a probability moved by")


@pytest.mark.parametrize("fresh", [{"a": [0.5, float("nan")]}, {"a": [0.5]}, {"b": [0.5, 0.5]}])
def test_what_cannot_be_compared_is_a_difference(tmp_path, fresh):
    (tmp_path / "corpus.json").write_text('{"a": [0.5, 0.5]}')
    assert len(short_networks.differences(tmp_path / "corpus.json", fresh)) == 1
