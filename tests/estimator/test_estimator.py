import doctest
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import config_context
from sklearn.base import clone
from sklearn.ensemble import VotingClassifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_val_score

import lifesent
from lifesent import LifesentError, SentimentClassifier
from lifesent.cli.main import main
from support.command import ROOT, starter_rows, write_csv

TEXTS, WORDS = (list(column) for column in zip(*starter_rows("cameras"), *starter_rows("cookware"), strict=True))
CLEAR = ["Excellent, I love it.", "Terrible, a waste of money."]


def relabelled(negative, positive):
    return [positive if word == "positive" else negative for word in WORDS]


def test_the_public_names():
    assert lifesent.__all__ == ["LifesentError", "SentimentClassifier"]
    assert not hasattr(lifesent, "Classifier")


@pytest.mark.parametrize(("negative", "positive"), [("bad", "good"), (0, 1), (-1, 1), (False, True), ("sad", "glad")])
def test_labels_agree_with_probabilities_before_and_after_loading(tmp_path, negative, positive):
    named = {"positive_label": positive} if positive == "glad" else {}
    fitted = SentimentClassifier(threshold=0.8, **named).fit(TEXTS, relabelled(negative, positive))
    fitted.save(tmp_path)
    unseen = CLEAR + [text for text, _ in starter_rows("novels")]
    for model in (fitted, SentimentClassifier.load(tmp_path)):
        assert (model.classes_.tolist(), model.positive_label_) == (sorted([negative, positive]), positive)
        p_positive = model.predict_proba(unseen)[:, list(model.classes_).index(positive)]
        assert model.predict(unseen).tolist() == [positive if p >= 0.8 else negative for p in p_positive]
        assert model.predict(CLEAR).tolist() == [positive, negative]
        assert ((p_positive > 0.5) & (p_positive < 0.8)).any()


def test_cross_validation_and_grid_search():
    domains = ["cameras"] * 100 + ["cookware"] * 100
    scores = cross_val_score(SentimentClassifier(), TEXTS, WORDS, cv=3, scoring="roc_auc", params={"domain": domains})
    assert scores.mean() > 0.8
    search = GridSearchCV(SentimentClassifier(), {"start": [None, "packaged"]}, cv=2, error_score="raise")
    assert search.fit(np.array(TEXTS), relabelled(0, 1)).best_params_ == {"start": "packaged"}
    assert search.predict(CLEAR).tolist() == [1, 0]


@pytest.mark.parametrize(("negative", "positive"), [("negative", "positive"), ("poor", "good")])
def test_a_loaded_estimator_works_where_scikit_learn_numbers_the_labels(negative, positive):
    loaded, labels = SentimentClassifier.load(), relabelled(negative, positive)
    column = sorted([negative, positive]).index(positive)
    by_own_words = cross_val_predict(loaded, TEXTS, WORDS, cv=KFold(2), method="predict_proba")[:, 1]
    p_positive = cross_val_predict(loaded, TEXTS, labels, cv=KFold(2), method="predict_proba")[:, column]
    assert (p_positive == by_own_words).all()
    assert np.where(p_positive >= 0.5, positive, negative).tolist() == list(
        cross_val_predict(loaded, TEXTS, labels, cv=KFold(2))
    )
    assert np.mean((p_positive >= 0.5) == np.equal(labels, positive)) > 0.85

    voters = VotingClassifier([("loaded", loaded), ("new", SentimentClassifier(positive_label=positive))])
    assert [voter.positive_label_ for voter in voters.fit(TEXTS, labels).estimators_] == [column, column]
    with pytest.warns(UserWarning, match="1 blank text"):
        assert voters.predict([*CLEAR, ""]).tolist()[:2] == [positive, negative]


def test_zero_is_positive_only_if_its_texts_clearly_are_and_no_label_is_named():
    with pytest.warns(UserWarning, match="0 is taken as positive"):
        assert SentimentClassifier("packaged").fit(TEXTS, relabelled(1, 0)).predict(CLEAR).tolist() == [0, 1]
    assert SentimentClassifier("packaged", positive_label=1).fit(TEXTS, relabelled(1, 0)).positive_label_ == 1
    assert SentimentClassifier("packaged").fit(CLEAR, [0, 1]).positive_label_ == 1


def test_too_few_numbered_texts_are_taken_in_the_order_of_the_loaded_labels(tmp_path):
    SentimentClassifier(positive_label="glad").fit(TEXTS, relabelled("sad", "glad")).save(tmp_path)
    assert clone(SentimentClassifier.load(tmp_path)).fit(CLEAR, [0, 1]).positive_label_ == 0


def test_three_numbered_labels_are_ordered_by_their_texts():
    wording = {"bad": "Terrible, a waste of money", "good": "Excellent, I love it", "middling": "It is okay"}
    texts = [f"{text}, number {number}." for text in wording.values() for number in range(8)]
    voters = VotingClassifier([("loaded", SentimentClassifier.load())]).fit(texts, np.repeat(list(wording), 8))
    assert voters.estimators_[0].positive_label_ == 1
    assert voters.predict(["Awful, it broke at once.", "Wonderful, highly recommended!"]).tolist() == ["bad", "good"]


def disagreeing_domains():
    """Only the domain tells whether a word is praise, so a score without it is at chance."""
    rows = [
        (f"{word} {number}", int((word == "unpredictable") == (name == "films")), name)
        for number in range(30)
        for word in ("unpredictable", "predictable")
        for name in ("films", "brakes")
    ]
    return pd.DataFrame(rows, columns=["text", "label", "domain"])


def test_score_takes_a_domain_and_cross_validation_passes_it_on():
    frame, folds = disagreeing_domains(), KFold(3)
    texts, labels, domains = (frame[name].tolist() for name in frame)
    model = SentimentClassifier().fit(texts, labels, domains)
    assert (model.score(texts, labels, domain=domains), model.score(texts, labels)) == (1, 0.5)
    with config_context(enable_metadata_routing=True):
        assert cross_val_score(SentimentClassifier(), texts, labels, cv=folds, params={"domain": domains}).min() > 0.9
        search = GridSearchCV(SentimentClassifier(), {"threshold": [0.5]}, cv=folds).fit(texts, labels, domain=domains)
        assert search.best_score_ > 0.9
    # A named scorer passes nothing but X to predict, so there the domain travels in X.
    assert cross_val_score(SentimentClassifier(), frame[["text", "domain"]], labels, cv=folds, scoring="f1").min() > 0.9


def test_a_blank_text_is_not_called_positive():
    assert SentimentClassifier.load().predict(["", " <br> ", CLEAR[0]]).tolist() == ["", "", "positive"]
    numbered = SentimentClassifier().fit(CLEAR, [1, 0])
    with pytest.warns(UserWarning, match="1 blank text"):
        numbered.predict(["", *CLEAR])
    assert numbered.set_params(empty_label=-1).predict(["", *CLEAR]).tolist() == [-1, 1, 0]


def test_threads_that_share_an_estimator_see_only_whole_lessons():
    model = SentimentClassifier().fit(TEXTS[:20], WORDS[:20], domain="first")
    lessons = [
        (TEXTS[start : start + 20], WORDS[start : start + 20], None, f"d{start}") for start in range(20, 200, 20)
    ]
    replay = deepcopy(model)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            jobs = [
                (pool.submit(model.partial_fit, *lesson), [pool.submit(model.predict_proba, TEXTS) for _ in range(3)])
                for lesson in lessons
            ]
    finally:
        sys.setswitchinterval(interval)

    # The same lessons, one at a time in the order that the threads happened to take.
    states = [replay.predict_proba(TEXTS).tobytes()]
    for domain in model.domains()[1:]:
        (lesson,) = (one for one in lessons if one[-1] == domain["name"])
        states.append(replay.partial_fit(*lesson).predict_proba(TEXTS).tobytes())
    assert len(states) == len(lessons) + 1 and model.predict_proba(TEXTS).tobytes() == states[-1]
    assert all(prediction.result().tobytes() in states for _, predictions in jobs for prediction in predictions)


def test_fit_starts_afresh_and_partial_fit_adds():
    model = SentimentClassifier(settings={"ngrams": 2}).fit(TEXTS[:100], WORDS[:100], domain="cameras")
    first = model.predict_proba(TEXTS)
    np.testing.assert_array_equal(
        model.partial_fit(TEXTS[:100], WORDS[:100], domain="cameras").predict_proba(TEXTS), first
    )
    before = model.score(TEXTS[100:], WORDS[100:])
    assert model.partial_fit(TEXTS[100:], WORDS[100:], domain="cookware").score(TEXTS[100:], WORDS[100:]) > before
    np.testing.assert_array_equal(model.fit(TEXTS[:100], WORDS[:100], domain="cameras").predict_proba(TEXTS), first)
    with pytest.raises(NotFittedError):
        clone(model).predict(CLEAR)


def test_a_first_batch_of_one_class_needs_classes():
    with pytest.raises(LifesentError, match="two labels"):
        SentimentClassifier().partial_fit(CLEAR[:1], [1])
    model = SentimentClassifier().partial_fit(CLEAR[:1], [1], classes=[0, 1]).partial_fit(CLEAR[1:], [0])
    assert model.predict(CLEAR).tolist() == [1, 0]


def test_the_packaged_model_predicts_and_explains():
    model = SentimentClassifier.load()
    assert model.predict(CLEAR).tolist() == ["positive", "negative"]
    assert dict(model.explain("<b>Not good</b>."))["Not good"] < 0
    assert model.predict([]).shape == (0,)


def test_the_command_and_the_estimator_share_a_folder(tmp_path, capsys):
    SentimentClassifier().fit(TEXTS, relabelled(0, 1)).save(tmp_path / "model")
    file = write_csv(tmp_path / "in.csv", starter_rows("novels"))
    assert main(["learn", str(file), "--model", str(tmp_path / "model")]) == 0
    capsys.readouterr()
    main(["predict", str(file), "--model", str(tmp_path / "model"), "--json"])
    printed = list(map(float, re.findall(r'"p_positive": ([^,]+)', capsys.readouterr().out)))
    model = SentimentClassifier.load(tmp_path / "model")
    assert model.classes_.tolist() == [0, 1]
    np.testing.assert_allclose(
        model.predict_proba([text for text, _ in starter_rows("novels")])[:, 1], printed, atol=1e-6
    )


@pytest.mark.parametrize(
    ("options", "texts", "labels", "message"),
    [
        ({}, "one review", [0, 1], "must be a list"),
        ({}, np.array([CLEAR]), [0, 1], "one column"),
        ({}, ["fine", float("nan")], [0, 1], r"X\[1\] is nan"),
        ({}, CLEAR, [0, None], r"y\[1\] is None"),
        ({}, CLEAR, [0, 1, 1], "2 texts and 3 labels"),
        ({}, CLEAR * 2, [1, 2, 3, 4], "two labels or three"),
        ({"positive_label": "yes"}, CLEAR, [0, 1], "positive_label is 'yes'"),
        ({"start": "packaged"}, CLEAR, ["happy", "unhappy"], "Name it as positive_label"),
        ({"start": "packaged", "settings": {"ngrams": 1}}, CLEAR, [1, 0], "its own settings"),
        ({"settings": {"ngram": 1}}, CLEAR, [1, 0], "Did you mean ngrams"),
    ],
)
def test_bad_input_is_named(options, texts, labels, message):
    with pytest.raises(LifesentError, match=message):
        SentimentClassifier(**options).fit(texts, labels)


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(
    st.lists(
        st.tuples(st.text(st.characters(), max_size=30), st.booleans(), st.text(max_size=5)), min_size=1, max_size=6
    )
)
def test_any_texts_and_domains_survive_saving(rows):
    texts, labels, domains = zip(*rows, strict=True)
    model = SentimentClassifier().partial_fit(texts, labels, classes=[False, True], domain=domains)
    with tempfile.TemporaryDirectory() as folder:
        model.save(folder)
        loaded = SentimentClassifier.load(folder)
    np.testing.assert_array_equal(loaded.predict_proba(texts, domains), model.predict_proba(texts, domains))


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(page, {"texts": TEXTS, "labels": WORDS}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed
