"""The check that a model holds no review text fails, in the contract and in the pipeline, for each way to hold some."""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest

from lifesent.errors import LifesentError
from lifesent.methods.bayes.lnb import Lnb
from lifesent.methods.majority import Majority
from lifesent.research.results.evaluate import evaluate
from lifesent.research.results.pairs import EvaluationSettings
from lifesent.storage.bundle import save_bundle
from support import contract
from support.contract import SECRET, leaked_reviews
from support.made_runs import make_corpus, make_run
from support.toy import review

WORDS = SECRET.split()
LEAKS = {
    "a string": SECRET,
    "a part, in capitals": SECRET[6:].upper(),
    "a key": {SECRET: 1},
    "tokens": [WORDS[:4], WORDS[4:]],
    "a vocabulary in reading order": {word: number for number, word in enumerate(WORDS)},
    "an array of strings": np.array(WORDS),
    "an array of bytes": np.frombuffer(SECRET.encode(), np.uint8),
    "code points": list(map(ord, SECRET)),
    "word ids": {"words": sorted(WORDS), "ids": np.array([sorted(WORDS).index(word) + 1 for word in WORDS])},
}


@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize("form", LEAKS)
def test_text_is_found_in_any_form(tmp_path, form, compress):
    save_bundle(tmp_path, "model", {"kept": LEAKS[form]}, compress=compress)
    assert leaked_reviews(tmp_path, [review(SECRET), review("it was very solid and very great")]) == [SECRET]


def test_a_web_address_in_a_vocabulary_is_no_leak(tmp_path):
    address = "shop.example.com/help/answers/detail/kettle"
    save_bundle(tmp_path, "model", {"words": sorted([address, *WORDS]), "counts": np.arange(len(WORDS))})
    assert leaked_reviews(tmp_path, [review(f"see {address} for more")]) == []


def test_a_sorted_vocabulary_is_no_leak(tmp_path):
    save_bundle(tmp_path, "model", {"words": sorted(WORDS), "counts": np.arange(len(WORDS))})
    assert leaked_reviews(tmp_path, [review(SECRET)]) == []


def test_a_method_that_keeps_one_review_breaks_the_contract(tmp_path, monkeypatch):
    def fit(model, task):
        model.get_state = lambda: {"first": np.array(task.train[0].tokens)}
        return model

    monkeypatch.setattr(Majority, "fit", fit)
    monkeypatch.setattr(contract, "fitted", contract.fitted.__wrapped__)
    with pytest.raises(AssertionError):
        contract.saves_no_review_text("majority", tmp_path)


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_method_that_keeps_only_past_domains_reviews_breaks_the_contract(tmp_path, monkeypatch, is_saved):
    remember, predict_proba = Lnb.remember, Lnb.predict_proba

    def hoard(model, task):
        model.past, model.latest = [*model.past, *model.latest], [one.text for one in task.train]
        return remember(model, task)

    monkeypatch.setattr(Lnb, "past", [], raising=False)
    monkeypatch.setattr(Lnb, "latest", [], raising=False)
    monkeypatch.setattr(Lnb, "remember", hoard)
    if is_saved:
        get_state = Lnb.get_state
        monkeypatch.setattr(Lnb, "get_state", lambda model: {**get_state(model), "past": model.past})
    else:
        monkeypatch.setattr(Lnb, "predict_proba", lambda model, new: predict_proba(model, new) / (1 + len(model.past)))
    with pytest.raises(AssertionError):
        contract.carries_no_text_from_a_past_domain("lnb", tmp_path)


def test_text_in_other_scripts_and_stems_are_found(tmp_path):
    russian = review("чайник взорвался через неделю после покупки у нас дома")
    stemmed = replace(review("zelda quist of marrow lane say her kettl explod"), text=SECRET.replace("lane", "lanes"))
    kept = {"bytes": np.frombuffer(russian.text.encode(), np.uint8), "tokens": stemmed.tokens}
    save_bundle(tmp_path, "model", kept)
    assert leaked_reviews(tmp_path, [russian, stemmed]) == [russian.text, stemmed.text]


@pytest.mark.parametrize("setting", ["knowledge", "replay", "pooled"])
def test_a_run_whose_model_holds_text_is_tabled_only_as_pooled(tmp_path, setting):
    corpus = make_corpus(tmp_path / "corpus", size=40, text=SECRET + " {}")
    runs = {"mine": make_run(tmp_path / "mine", corpus, "nb", setting)}
    save_bundle(runs["mine"] / "models/camera", "model", {"kept": [SECRET]})
    refusal = pytest.raises(LifesentError, match=r"runs\.mine: .* holds text of row 0 of 'camera'")
    with nullcontext() if setting == "pooled" else refusal:
        evaluate(runs, corpus, EvaluationSettings(), tmp_path / "metrics")
    assert (tmp_path / "metrics/results.csv").exists() == (setting == "pooled")
