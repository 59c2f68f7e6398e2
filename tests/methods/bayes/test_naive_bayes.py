"""Features, naive Bayes and χ², against worked cases, scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from lifesent.corpus.review import Review, labels_of
from lifesent.methods.bayes.counting_method import extract
from lifesent.methods.bayes.nb_chi2 import chi_square
from lifesent.methods.contract import Task
from lifesent.methods.table import create, load
from support.word_soup import word_soup


def features(*texts, negation=True, stop_words=()):
    reviews = [Review("d", 0, text, [text.split()]) for text in texts]
    bags = extract(reviews, negation=negation, stop_words=stop_words)
    return [" ".join(bags.words[word] for word in bags.ids[bags.rows == row]) for row in range(len(texts))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the lid does n't close , yet 2-cup size fits", "lid does not|close yet size fits"),
        ("never not warm : but cheap ... ok ! fine", "not|warm not|but not|cheap not|ok fine"),
        ("no 噪音 。 很 好", "not|噪音 很 好"),
        ("not", ""),
    ],
)
def test_negation_lasts_until_punctuation(text, expected):
    assert features(text, stop_words={"the"}) == [expected]


def test_negation_ends_with_its_review():
    assert features("not hot", "", "hot", "no", "lid") == ["not|hot", "", "hot", "", "lid"]


def test_without_marking_a_negation_is_a_word():
    assert features("not hot , 2 lids", negation=False) == ["not hot lids"]


def scikit_learn(train, test, smoothing, vocabulary=None):
    counter = CountVectorizer(analyzer=lambda review: review.tokens, vocabulary=vocabulary)
    prior = (np.bincount(labels_of(train)) + 0.5) / (len(train) + 1)
    model = MultinomialNB(alpha=smoothing, class_prior=prior).fit(counter.fit_transform(train), labels_of(train))
    return model.predict_proba(counter.transform(test))[:, 1]


@pytest.mark.parametrize(("settings", "smoothing"), [({}, 1), ({"smoothing": 0.1}, 0.1)])
def test_nb_equals_scikit_learn(settings, smoothing):
    train, test = word_soup("a", 1) + word_soup("b", 2), word_soup("c", 3)
    model = create("nb", settings).fit(Task(word_soup("forgotten", 4))).fit(Task(train))
    np.testing.assert_allclose(model.predict_proba(test), scikit_learn(train, test, smoothing))


def test_the_cut_off_applies_within_each_domain():
    def fitted(rows, **settings):
        train = [Review(domain, 0, text, [text.split()], label) for domain, text, label in rows]
        return create("nb", settings).fit(Task(train))

    cut = fitted([("a", "good good rare", 1), ("a", "bad bad", 0), ("b", "rare good good", 1)], min_count=2)
    without = fitted([("a", "good good", 1), ("a", "bad bad", 0), ("b", "good good", 1)])
    probe = [Review("a", 0, "", [["rare", "good", "bad", "bad"]])]
    assert cut.predict_proba(probe) == pytest.approx(without.predict_proba(probe))


def test_a_saved_model_carries_its_stop_list(monkeypatch, tmp_path):
    monkeypatch.setattr("lifesent.methods.bayes.counting_method.lnb_stop_words", lambda: frozenset({"wa"}))
    create("lnb", {"stop_words": "lnb"}).fit(Task(word_soup("a", 1))).save(tmp_path)
    monkeypatch.setattr("lifesent.methods.bayes.counting_method.lnb_stop_words", lambda: pytest.fail("fetched again"))
    vocabulary = load(tmp_path).fit(Task(word_soup("b", 2))).memory_.vocabulary
    assert "wa" not in vocabulary
    assert "wb" in vocabulary


def test_chi_square_equals_scipy():
    documents, containing = np.array([30_000, 170_000]), np.array([[1, 0, 25_000, 300], [9, 4, 2_000, 1_700]])
    tables = [np.stack([column, documents - column]) for column in containing.T]
    expected = [chi2_contingency(table, correction=False).statistic for table in tables]
    np.testing.assert_allclose(chi_square(containing, documents), expected, atol=1e-9)


def test_chi_square_is_zero_where_nothing_varies():
    assert chi_square(np.array([[3, 0], [5, 0]]), np.array([3, 5])).tolist() == [0, 0]
    assert chi_square(np.array([[0], [2]]), np.array([0, 5])).tolist() == [0]


def test_nb_chi2_is_naive_bayes_on_the_highest_scoring_words():
    train, test = word_soup("a", 1), word_soup("a", 2)

    def score(word):
        table = np.zeros((2, 2))
        for review in train:
            table[int(word in review.tokens), review.label] += 1
        return chi2_contingency(table, correction=False).statistic

    best = sorted(dict.fromkeys(word for review in train for word in review.tokens), key=score, reverse=True)[:8]
    model = create("nb-chi2", {"features": 8}).fit(Task(train))
    np.testing.assert_allclose(model.predict_proba(test), scikit_learn(train, test, 1, best))
