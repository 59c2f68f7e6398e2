"""Learning, correcting, forgetting and explaining in lifelong-linear."""

import copy
import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lifesent.corpus.review import Review, by_domain, labels_of
from lifesent.errors import LifesentError
from lifesent.methods.contract import Task, log_odds
from lifesent.methods.decision import sigmoid
from lifesent.methods.lifelong_linear import features, linear_method, posterior, text_scorer
from lifesent.methods.lifelong_linear.evidence import COUNTS, PRECISION, SHIFT
from lifesent.methods.lifelong_linear.linear_method import Domain, Learned
from lifesent.methods.table import create, load, restore

with (Path(__file__).parents[3] / "data/starter/reviews.csv").open(encoding="utf-8", newline="") as starter:
    REVIEWS = [
        Review(record["domain"], row, record["text"], (), int(record["label"] == "positive"))
        for row, record in enumerate(csv.DictReader(starter))
        if record["label"] in ("positive", "negative")
    ]
*PAST, TARGET = by_domain(REVIEWS).values()
NAME, TEXTS, LABELS = TARGET[0].domain, [review.text for review in TARGET], labels_of(TARGET)
ODD_TEXTS = ["", " ", "!!!", "not", "n't", "'s", "İ don’t\x00 \ud800", "不好 😀", "no no not never", "I can't."]


def fresh(**settings):
    return create("lifelong-linear", settings)


def trained(**settings):
    model = fresh(**settings)
    for reviews in PAST:
        model.remember(Task([review for review in reviews if review.row % 5], [r for r in reviews if not r.row % 5]))
    return model


@pytest.fixture
def model():
    return trained()


def scores(model, reviews=REVIEWS):
    return log_odds(model.predict_proba(reviews))


def saved(model, folder):
    model.save(folder)
    return b"".join(path.read_bytes() for path in sorted(folder.iterdir()))


def counts(model):
    return dict(zip(model.evidence_.index.keys.tolist(), model.evidence_.sums[:, COUNTS].tolist(), strict=True))


def test_past_domains_help_a_new_one(model):
    few, rest = Task(TARGET[:10]), TARGET[10:]
    alone, lifelong = ((each.fit(few).predict(rest) == LABELS[10:]).mean() for each in (fresh(), model))
    assert lifelong > max(alone + 0.05, 0.75)


def test_one_batch_gives_the_weights_of_logistic_regression():
    from sklearn.linear_model import LogisticRegression

    plain = {"bayes_variance": False, "bayes_mean": 0.0, "idf": False, "balanced": False, "domain_variance": 0.0}
    model = fresh(**plain, min_reviews=1, variance=100.0).fit(Task(TARGET))
    design = features.design(TEXTS, [""] * len(TEXTS), model.settings)
    dense = np.zeros((len(TEXTS), len(design.keys)))
    dense[design.rows, design.columns] = design.values
    peer = LogisticRegression(C=100, fit_intercept=False, tol=1e-8, max_iter=1000).fit(dense, LABELS)
    # The solver stops within about 2% of the optimum.
    found = posterior.weights(model.evidence_, design.keys, model.settings)
    assert found == pytest.approx(peer.coef_[0], rel=0.03, abs=0.03)


@pytest.mark.parametrize(
    "switch",
    [
        {"ngrams": 2},
        {"negation_scope": 0},
        {"edge_tokens": 0},
        {"min_reviews": 1},
        {"bayes_variance": False},
        {"bayes_mean": 0.0},
        {"idf": False},
        {"domain_variance": 0.0},
        {"balanced": False},
        {"calibrated": False},
    ],
    ids=str,
)
def test_every_ingredient_can_be_switched_off(model, switch):
    ablated = trained(**switch)
    assert np.abs(scores(ablated) - scores(model)).max() > 0.01
    assert (ablated.predict(TARGET) == LABELS).mean() > 0.7


def test_only_validation_rows_calibrate(model):
    calibration, threshold = model.calibration_, model.threshold_
    assert len(calibration.scores) == sum(not review.row % 5 for reviews in PAST for review in reviews)
    assert threshold != 0.5
    model.fit(Task(TARGET))
    assert model.calibration_ is calibration
    assert model.threshold_ == threshold


def test_validation_rows_leave_the_weights_alone():
    assert counts(fresh().fit(Task(TARGET, PAST[0]))) == counts(fresh().fit(Task(TARGET)))


def test_an_empty_task_changes_nothing(model, tmp_path):
    assert saved(model, tmp_path / "a") == saved(model.fit(Task([])), tmp_path / "b")
    assert fresh().fit(Task([])).predict_proba(TARGET[:2]).tolist() == [0.5, 0.5]
    assert model.predict_proba([]).shape == (0,)


@pytest.mark.parametrize("label", [0, 1])
def test_one_class_is_predicted(label):
    model = fresh().fit(Task([review for review in TARGET if review.label == label][:5]))
    assert set(model.predict(TARGET).tolist()) == {label}


def test_five_chinese_reviews_are_enough_to_start():
    model = fresh()
    model.learn(["房间很干净", "服务很好", "非常满意", "房间太脏了", "服务太差"], [1, 1, 1, 0, 0], "酒店")
    assert model.predict(model.read(["很好很干净", "太脏太差"], "酒店")).tolist() == [1, 0]


def test_a_score_does_not_depend_on_its_batch(model, monkeypatch):
    reviews = [*model.read(ODD_TEXTS), *REVIEWS[::10]]
    together = scores(model, reviews)
    monkeypatch.setattr(text_scorer, "READING_BATCH", 1)
    assert scores(model, reviews).tolist() == together.tolist()


def test_compiled_scores_have_the_same_bits_after_every_kind_of_change(model, monkeypatch):
    reviews = [*model.read(ODD_TEXTS), *model.read([" ".join(TEXTS) * 30], NAME), *REVIEWS]
    changes = [
        lambda: None,
        lambda: model.learn(TEXTS, LABELS, NAME),
        lambda: model.learn(TEXTS[:5], 1 - LABELS[:5], NAME),
        lambda: model.forget(NAME),
        lambda: model.fit(Task(TARGET)),
        lambda: model.prune(500),
        lambda: setattr(model, "settings", model.settings.model_copy(update={"variance": 5.0})),
        lambda: model.set_state(fresh().get_state()),
    ]
    for change in changes:
        change()
        plain = scores(restore(model.export()), reviews)
        with monkeypatch.context() as patch:
            patch.setattr(text_scorer, "COMPILED_AFTER", 1)
            patch.delattr(features, "design")
            assert scores(model, reviews).tolist() == plain.tolist()


def test_much_text_is_scored_without_numba(model, monkeypatch):
    expected = scores(model)
    monkeypatch.setattr(text_scorer, "COMPILED_AFTER", 1)
    monkeypatch.setitem(sys.modules, "lifesent.methods.lifelong_linear.compiled_scoring", None)
    assert scores(model).tolist() == expected.tolist()


def test_a_sorted_file_is_learned_well_in_small_batches(monkeypatch):
    monkeypatch.setattr(linear_method, "LEARNING_BATCH", 5000)
    reviews = sorted((review for reviews in PAST for review in reviews), key=lambda review: review.label)
    fitted, taught = fresh().fit(Task(reviews)), fresh()
    taught.learn([review.text for review in reviews], labels_of(reviews), "all")
    for model in (fitted, taught):
        assert (model.predict(TARGET) == LABELS).mean() > 0.75


def test_domains_can_disagree_on_a_word():
    model = fresh()
    for domain, label in (("films", 1), ("brakes", 0)):
        texts = [f"{word} {number}" for word in ("unpredictable", "predictable") for number in range(20)]
        model.learn(texts, [label] * 20 + [1 - label] * 20, domain)
    films, brakes = (model.predict_proba(model.read(["unpredictable"], name))[0] for name in ("films", "brakes"))
    assert films > brakes + 0.2


def test_a_copy_learns_apart(model):
    before = scores(model)
    copy.deepcopy(model).fit(Task(TARGET))
    assert np.array_equal(scores(model), before)


@pytest.mark.parametrize("domain", ["", PAST[0][0].domain, "unheard of"])
def test_contributions_sum_to_the_log_odds(model, domain):
    texts = [*ODD_TEXTS, *TEXTS[:20], "great " * 50]
    for text, p_positive in zip(texts, model.predict_proba(model.read(texts, domain)), strict=True):
        explanation = model.explain(text, domain)
        assert sigmoid(explanation.log_odds) == pytest.approx(p_positive, abs=1e-6)
        assert explanation.base == model.explain("", domain).base
        assert all(span.text == text[span.start : span.end] != "" for span in explanation.spans + explanation.phrases)
        edges = [edge for span in explanation.spans for edge in span[:2]]
        assert edges == sorted(edges)


def test_negated_phrases_are_learned_and_shown_whole():
    model = fresh(min_reviews=1)
    model.learn(
        ["Good.", "Bad.", "Problems.", "It is not good.", "It is not bad.", "No problems."], [1, 0, 0, 0, 1, 1], ""
    )
    for text, phrase, sign in [
        ("Not good.", "Not good", -1),
        ("Not bad at all.", "Not bad at all", 1),
        ("No problems, no complaints.", "No problems", 1),
        ("Isn’t good.", "Isn’t good", -1),
    ]:
        explanation = model.explain(text)
        assert explanation.spans[0].text == phrase
        assert np.sign(explanation.spans[0].contribution) == np.sign(explanation.log_odds) == sign
        assert not {"good", "bad", "problems", "Not", "No", "n’t good"} & {span.text for span in explanation.phrases}


def test_known_share_counts_words_and_not_marks():
    model = fresh()
    model.learn(["good, not bad"], [1], "a")
    assert model.known_share(["Good bad not!", "good zzz...", "很好", "?", ""]).tolist() == [1, 0.5, 0, 0, 0]


def test_learning_the_same_rows_again_changes_nothing(model, tmp_path):
    assert model.learn([*TEXTS, TEXTS[0], " "], [*LABELS, LABELS[0], 1], NAME) == Learned(len(TEXTS), 1, 0, 1)
    before, model = saved(model, tmp_path / "a"), load(tmp_path / "a")
    assert model.learn([text.upper() for text in TEXTS], LABELS, NAME) == Learned(0, len(TEXTS), 0, 0)
    assert saved(model, tmp_path / "b") == before


def test_the_order_of_rows_does_not_matter(tmp_path):
    forwards, backwards = fresh(), fresh()
    forwards.learn(TEXTS, LABELS, NAME)
    backwards.learn(TEXTS[::-1], LABELS[::-1], NAME)
    assert saved(forwards, tmp_path / "a") == saved(backwards, tmp_path / "b")


def test_the_last_label_of_a_text_counts():
    model = fresh()
    assert model.learn(["fine", "Fine"], [1, 0], "a") == Learned(1, 1, 0, 0)
    assert model.learn(["fine", "Fine"], [1, 0], "a") == Learned(0, 2, 0, 0)
    assert model.domains() == [Domain("a", 1, 0, 1)]


def test_more_rows_add_to_a_domain(model):
    model.learn(TEXTS[:30], LABELS[:30], NAME)
    assert model.learn(TEXTS, LABELS, NAME) == Learned(len(TEXTS) - 30, 30, 0, 0)
    assert model.domains()[-1] == Domain(NAME, (LABELS == 0).sum(), LABELS.sum(), len(TEXTS))


def test_a_correction_comes_close_to_having_been_right(model):
    right, wrong = copy.deepcopy(model), LABELS.copy()
    wrong[:3] ^= 1
    right.learn(TEXTS, LABELS, NAME)
    model.learn(TEXTS, wrong, NAME)
    harm = np.abs(scores(model) - scores(right))
    assert model.learn(TEXTS, LABELS, NAME) == Learned(0, len(TEXTS) - 3, 3, 0)
    assert counts(model) == counts(right)
    assert model.domains() == right.domains()
    assert np.abs(scores(model) - scores(right)).max() < harm.max() / 4
    assert model.predict(TARGET[:3]).tolist() == LABELS[:3].tolist()


def test_a_correction_spares_features_that_came_later():
    model = fresh()
    model.learn(["red box"], [0], "a")
    model.learn(["red box one", "red box two"], [0, 0], "a")
    model.learn(["red box"], [1], "a")
    keys = features.design(["red box"], [""], model.settings).keys
    assert (
        model.evidence_.find(keys[features.kinds_of(keys) == features.Kind.BIGRAM])[:, COUNTS].tolist() == [[2, 1]] * 2
    )


@pytest.mark.parametrize("name", [NAME, PAST[0][0].domain], ids=["new", "sealed"])
def test_forgetting_the_last_domain_restores_every_byte(model, name, tmp_path):
    before = saved(model, tmp_path / "a")
    model.learn(TEXTS[:40], 1 - LABELS[:40], name)
    model.learn(TEXTS, LABELS, name)
    assert saved(model, tmp_path / "b") != before
    model = load(tmp_path / "b")
    model.forget(name)
    assert saved(model, tmp_path / "c") == before


def test_forgetting_an_earlier_domain_leaves_none_of_its_features():
    model = fresh(min_reviews=1)
    model.learn(["zebra great", "quagga awful"], [1, 0], "first")
    never = fresh(min_reviews=1)
    for each in (model, never):
        each.learn(TEXTS, LABELS, NAME)
    model.forget("first")
    assert counts(model) == counts(never)
    assert model.domains() == never.domains()
    assert model.learn(["zebra great"], [1], "first").new == 1


def test_sealed_and_unknown_domains_are_refused(model):
    model.learn(TEXTS, LABELS, NAME)
    before = scores(model)
    assert np.array_equal(scores(model.seal()), before)
    assert not any(domain.removable for domain in model.domains())
    with pytest.raises(LifesentError, match="permanent"):
        model.forget(NAME)
    with pytest.raises(LifesentError, match=f"Did you mean {NAME}"):
        model.forget(NAME + "x")


@pytest.mark.parametrize(("labels", "message"), [([1], "2 texts and 1 labels"), ([1, -1], "Row 2 has the label -1")])
def test_bad_labels_are_refused(labels, message):
    with pytest.raises(LifesentError, match=message):
        fresh().learn(["a", "b"], labels, "c")


def test_old_contributions_give_way_but_their_rows_stay_known(tmp_path):
    model = fresh(max_removable=12)
    assert model.learn(["one two three"], [1], "a").made_permanent == ()
    assert model.learn(["four five six seven eight nine"], [0], "b").made_permanent == ("a",)
    model.save(tmp_path)
    model = load(tmp_path)
    assert model.learn(["one two three"], [1], "a") == Learned(0, 1, 0, 0)
    assert model.learn(["one two three"], [0], "a") == Learned(0, 0, 1, 0)
    assert model.domains() == [Domain("a", 1, 0, 0), Domain("b", 1, 0, 1)]


def test_a_full_vocabulary_still_learns():
    model = trained(max_features=500)
    before = scores(model)
    model.learn(TEXTS, LABELS, NAME)
    assert len(model.evidence_) == 500
    assert np.abs(scores(model) - before).max() > 0.1


def test_settled_sums_do_not_overflow(model):
    model.evidence_.sums[:, [PRECISION, SHIFT]] = 2**31 - 1
    model.learn(TEXTS, LABELS, NAME)
    assert model.evidence_.sums[:, PRECISION].min() >= 0


def test_pruning_keeps_what_matters(model):
    before, size = scores(model), len(model.evidence_) // 2
    assert len(model.prune(size).evidence_) == size
    assert np.corrcoef(scores(model), before)[0, 1] > 0.99
    assert model.learn(TEXTS, LABELS, NAME).new == len(TEXTS)


def test_a_saved_model_holds_no_words_and_predicts_without_slow_imports(model, tmp_path):
    model.learn(["xylophone marvellous", "xylophone dreadful"], [1, 0], NAME)
    assert b"xylophone" not in saved(model, tmp_path)
    script = (
        "import sys, pathlib; from lifesent.methods.table import load; model = load(pathlib.Path(sys.argv[1]));"
        "model.explain('Not good'); print(model.predict_proba(model.read(['Not good']))[0],"
        "*{'scipy', 'sklearn', 'pandas', 'numba', 'torch', 'nltk'} & set(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True)
    assert printed.stdout.split() == [str(model.predict_proba(model.read(["Not good"]))[0])]
