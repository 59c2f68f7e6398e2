import re

import pytest

from lifesent.config import merge
from lifesent.errors import LifesentError
from lifesent.methods.table import METHODS
from stages.params import check_params, read_yaml
from support.project import ROOT
from tools import experiment_names
from tools.experiments import load_experiment
from tools.usage import usage

STARTER = read_yaml(ROOT / "params.yaml")


def run(**keys):
    return {"runs": {"mine": {"method": "blan", "setting": "alone", **keys}}}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"fold": [0]}, "fold: unknown key. Did you mean folds?"),
        ({"patterns": {"support": 3}}, "patterns.support: unknown key"),
        ({"patterns": {"min_support": 0}}, "patterns.min_support: Input should be greater"),
        ({"bayes": {"min_count": "3"}}, "bayes.min_count: Input should be a valid integer, but it is '3'"),
        ({"folds": [10]}, "folds.0"),
        ({"seeds": [1, 1]}, "seeds: a value is repeated"),
        ({"corpus": "amazon"}, "Did you mean amazon20?"),
        ({"corpus": "dsc24", "folds": [0, 1]}, "one published test set"),
        ({"corpora": {"x; rm": STARTER["corpora"]["starter"]}}, "corpora.x; rm: start the name with a letter"),
        ({"corpora": {"shop": {"source": {}, "text": {}}}}, "corpora.shop.source: give either path"),
        ({"vectors": {"source": "file"}}, "vectors: source: file and path go together"),
        ({"vectors": {"source": "none"}}, "it needs word vectors"),
        ({"methods": {"tsn": {"pi": 1.5}}}, "methods.tsn.pi"),
        ({"methods": {"tsn": {"teacher": "bayes"}}}, "no method named 'bayes'"),
        ({"methods": {"tsn": {"teacher_settings": {"feature": 1}}}}, "teacher_settings.feature: unknown key"),
        ({"methods": {"han": {"teacher": "nb"}}}, "in a run's overrides"),
        ({"methods": {"bland": {}}}, "Did you mean blan?"),
        ({"evaluation": {"reference": "svm"}}, "'svm', which is not a run"),
        (run(overrides={"hiden": 3}), "runs.mine.overrides.hiden: unknown key"),
        (run(method="han", setting="knowledge"), "han runs alone or pooled. Choose one, or set carry_weights."),
        (run(setting="knowledge", orders=2), "does not learn domains in sequence"),
        (run(setting="knowledge", scored="final"), "runs.mine.scored: blan does not learn domains in sequence"),
        (run(method="lnb", setting="knowledge", scored="final", orders=2), "each order is a seed. Give 2 seeds"),
        (run(method="lnb", setting="replay", replay_reviews=5), "lnb runs alone or knowledge"),
        (run(setting="replay", replay_reviews=5), "or set carry_weights"),
        (run(overrides={"ewc": 10}), "ewc holds weights that are carried"),
        ({"patterns": {"min_ratio": 0.5}}, "patterns.min_ratio: Input should be greater than or equal to 1"),
        (
            {"corpus": "dsc24", **run(method="lifelong-encoder", overrides={"adapter": "reviews-1"})},
            "runs.mine: its adapter has read reviews of dsc24",
        ),
        (run(folds=[3]), "runs.mine.folds"),
    ],
)
def test_a_fault_is_named(changes, message):
    with pytest.raises(LifesentError, match=re.escape(message)):
        check_params(merge(STARTER, changes), "params.yaml")


def test_an_inherited_run_keeps_the_folds_that_the_experiment_has(monkeypatch, tmp_path):
    header = "about: A test\ntime: 1 min\n"
    runs = "{nb: {method: nb, setting: alone, folds: [0, 1]}}"
    (tmp_path / "wide.yaml").write_text(f"{header}params: {{folds: [0, 1, 2], runs: {runs}}}")
    (tmp_path / "narrow.yaml").write_text(f"{header}extends: wide\nparams: {{folds: [1, 2]}}")
    for module in ("tools", "tools.experiments"):
        monkeypatch.setattr(f"{module}.EXPERIMENTS", tmp_path)
    assert load_experiment("narrow").params.run("nb").folds == [1]


def test_the_help_lists_apart_the_experiments_that_were_never_run(monkeypatch):
    monkeypatch.setattr("tools.usage.has_been_run", lambda name: name != "chinese3")
    done, never = usage().split("Never run")
    assert "  amazon20 " in done and "  amazon20 " not in never
    assert "  chinese3 " in never and "  chinese3 " not in done


def test_every_method_has_an_entry():
    assert set(STARTER["methods"]) == set(METHODS)


@pytest.mark.parametrize("name", experiment_names())
def test_each_experiment_is_valid_listed_and_has_a_folder_of_its_own(name):
    experiment = load_experiment(name)
    corpus = experiment.params.corpus
    own = "published" if name == corpus else name.removeprefix(f"{corpus}-")
    assert experiment.params.folders.metrics.parts == ("metrics", corpus, own)
    assert re.search(rf"^  {name} +\d+ (min|h)", usage(), re.MULTILINE)
