import shutil
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from lifesent.corpus.review import labels_of
from lifesent.errors import LifesentError
from lifesent.methods.contract import Task, log_odds
from lifesent.methods.lifelong_encoder import ridge
from lifesent.methods.lifelong_encoder.head import Head
from lifesent.methods.table import load
from lifesent.text.encoders import frozen
from support.toy import tiny, tiny_encoder, toy_reviews, toy_task

pytestmark = pytest.mark.xdist_group("encoder")
DOMAINS = {name: toy_reviews(name, seed=seed) for seed, name in enumerate(("bags", "hats", "mugs"), start=10)}
HELD_OUT = toy_reviews(size=60, seed=2)
TEXTS = [review.text for review in HELD_OUT]
GERMAN = "Leider ist die Kanne nach einer Woche schon kaputt gegangen."


def fitted(**settings):
    return tiny("lifelong-encoder", **settings).fit(toy_task(validation=toy_reviews(size=90, seed=1)))


def teach(model, *names):
    for name in names:
        model.learn([review.text for review in DOMAINS[name]], labels_of(DOMAINS[name]), name)
    return model


def head_scores(model):
    return model.heads_["main"].scores(TEXTS)


@pytest.fixture
def asked(monkeypatch):
    """Each encoder's name, with the texts that its head has scored."""
    calls, scores = [], Head.scores
    monkeypatch.setattr(Head, "scores", lambda head, texts: calls.append((head.encoder, texts)) or scores(head, texts))
    return calls


def test_the_head_is_ridge_regression_on_standardised_vectors():
    from sklearn.linear_model import Ridge

    random = np.random.default_rng(0)
    vectors, labels = random.integers(-900, 2000, (5000, 6)).astype(np.int16), random.integers(0, 2, 5000)
    standardised = (vectors - vectors.mean(axis=0)) / vectors.std(axis=0) / np.sqrt(6)
    expected = Ridge(300).fit(standardised, 2 * labels - 1).predict(standardised)
    assert ridge.solve(ridge.sums_of(vectors, labels), 300).scores(vectors) == pytest.approx(expected, abs=1e-9)


def test_the_head_is_the_same_in_any_order_of_domains_and_all_at_once():
    scores = []
    for tasks in (DOMAINS.values(), [*DOMAINS.values()][::-1], [[one for rows in DOMAINS.values() for one in rows]]):
        model = tiny("lifelong-encoder")
        for reviews in tasks:
            model.fit(Task(reviews))
        scores.append(head_scores(model))
    assert np.array_equal(scores[0], scores[1]) and np.array_equal(scores[0], scores[2])
    assert ((scores[0] > 0) == labels_of(HELD_OUT)).mean() > 0.8
    forwards, backwards = teach(fitted(), "bags", "hats", "mugs"), teach(fitted(), "mugs", "hats", "bags")
    assert np.array_equal(head_scores(forwards), head_scores(backwards))


def test_after_forget_the_head_equals_one_that_never_saw_the_domain(tmp_path):
    teach(fitted(), "bags", "hats", "mugs").save(tmp_path)
    model, never = load(tmp_path), teach(fitted(), "bags", "mugs")
    assert not np.array_equal(head_scores(model), head_scores(never))
    model.forget("hats")
    assert np.array_equal(head_scores(model), head_scores(never))


def test_forgetting_the_last_domain_restores_every_answer():
    model = teach(fitted(), "bags")
    model.forget("bags")
    assert np.array_equal(model.predict_proba(HELD_OUT), fitted().predict_proba(HELD_OUT))


def test_a_repeat_changes_nothing_and_a_correction_replaces_the_old_label():
    texts, labels = [review.text for review in DOMAINS["bags"]], labels_of(DOMAINS["bags"])
    right, model = teach(fitted(), "bags"), fitted()
    model.learn(texts, np.concatenate([1 - labels[:3], labels[3:]]), "bags")
    assert not np.array_equal(head_scores(model), head_scores(right))
    assert model.learn(texts, labels, "bags").corrected == 3
    assert np.array_equal(head_scores(model), head_scores(right))
    assert model.learn(texts, labels, "bags").new == 0
    assert np.array_equal(head_scores(model), head_scores(right))


def test_an_inbox_of_complaints_does_not_tilt_the_head():
    inbox = [review.text for review in toy_reviews(size=900, seed=20) if not review.label]
    model = tiny("lifelong-encoder").fit(Task(toy_reviews(size=900, seed=21)))
    before = head_scores(model)
    model.learn(inbox, [0] * len(inbox), "inbox")
    assert 0 < np.abs(head_scores(model) - before).mean() < 0.03


def test_past_the_limit_the_oldest_domain_becomes_permanent_in_every_part():
    model = teach(fitted(max_removable_domains=2), "bags", "hats")
    learned = model.learn([review.text for review in DOMAINS["mugs"]], labels_of(DOMAINS["mugs"]), "mugs")
    assert learned.made_permanent == ("bags",)
    assert head_scores(model) == pytest.approx(head_scores(teach(fitted(), *DOMAINS)), abs=0.05)
    with pytest.raises(LifesentError, match="permanent"):
        model.forget("bags")


def test_only_doubtful_reviews_are_encoded_and_the_others_keep_the_linear_answer(asked):
    model = fitted(encoded_share=0.25)
    asked.clear()
    stacked, linear = model.predict_proba(HELD_OUT), model.linear_.predict_proba(HELD_OUT)
    encoded = np.isin(TEXTS, asked[0][1])
    assert 0.05 < encoded.mean() < 0.45
    assert np.array_equal(stacked != linear, encoded)
    assert np.array_equal([model.predict_proba([review])[0] for review in HELD_OUT], stacked)
    model.encodes_all = True
    assert (model.predict_proba(HELD_OUT) != linear).all()


def test_an_explanation_is_the_linear_one_and_the_encoders_move():
    model, review = fitted(), HELD_OUT[0]
    explanation = model.explain(review.text, review.domain)
    assert replace(explanation, encoder=None) == model.linear_.explain(review.text, review.domain)
    assert abs(explanation.encoder) > 0.01
    assert explanation.log_odds == pytest.approx(log_odds(model.predict_proba([review]))[0], abs=1e-4)


def test_each_review_that_is_not_english_goes_to_the_multilingual_encoder(asked, tmp_path):
    other = str(shutil.copytree(tiny_encoder(), tmp_path / "multilingual"))
    model = fitted(multilingual_encoder=other)
    english_before = head_scores(model)
    model.learn([GERMAN], [0], "kannen")
    assert np.array_equal(head_scores(model), english_before)
    asked.clear()
    model.score_texts([TEXTS[0], GERMAN], ["", ""])
    assert asked == [(tiny_encoder(), [TEXTS[0]]), (other, [GERMAN])]


def test_a_model_refuses_another_encoder_and_stays_as_it_was(tmp_path):
    folder = shutil.copytree(tiny_encoder(), tmp_path / "encoder")
    model = fitted(encoder=str(folder))
    before = deepcopy(model.domains())
    with (folder / "tokenizer.json").open("a") as file:
        file.write(" ")
    frozen.close_encoders()
    with pytest.raises(LifesentError, match="not the encoder that this model was trained with"):
        teach(model, "bags")
    assert model.domains() == before


def test_the_pipelines_vectors_are_kept_outside_the_model(tmp_path):
    model = tiny("lifelong-encoder").fit(toy_task(checkpoints=tmp_path / "kept"))
    assert list((tmp_path / "kept").rglob("*.sqlite"))
    model.save(tmp_path / "model")
    assert load(tmp_path / "model").heads_["main"].store is None
    assert np.array_equal(load(tmp_path / "model").predict_proba(HELD_OUT), model.predict_proba(HELD_OUT))
