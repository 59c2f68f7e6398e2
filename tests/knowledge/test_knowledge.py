from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.naive_bayes import MultinomialNB

from lifesent.corpus.review import NEGATIVE, POSITIVE, labels_of
from lifesent.knowledge.counts import BayesSettings, DomainCounts, ratios, word_probabilities
from lifesent.knowledge.knowledge_base import KnowledgeBase, MinedWords
from lifesent.knowledge.lifelong_attention import target_counts
from lifesent.knowledge.patterns import PatternSettings, mine, scaled_support
from lifesent.knowledge.word_table import word_table
from support.toy import review, toy_reviews

EMPTY = KnowledgeBase(bayes=BayesSettings(min_count=1))


def domain(name, positive, negative):
    return [review(positive, POSITIVE, name), review(negative, NEGATIVE, name)]


# Each word occurs once, in classes of equal size, so each ratio is 2 or 1/2.
BASE = EMPTY.learn(
    [
        *domain("cameras", "good light", "bad heavy"),
        *domain("boots", "good short", "bad heavy"),
        *domain("novels", "good long", "bad short"),
        *domain("pans", "good heavy", "sticky light"),
    ]
)


def test_the_papers_table_1():
    positive_then_negative = np.array([[0.8, 0.2], [0.3, 0.7], [0.9, 0.1]])
    assert ratios(positive_then_negative) == pytest.approx(np.array([[4, 1 / 4], [3 / 7, 7 / 3], [9, 1 / 9]]))


@pytest.mark.parametrize("smoothing", [1.0, 0.1])
def test_equation_1_equals_scikit_learn_over_the_words_that_pass_the_cut_off(smoothing):
    reviews = [*toy_reviews(), review("twice twice thrice thrice thrice", POSITIVE)]
    counts = DomainCounts.from_reviews(reviews, min_count=3)
    assert "thrice" in counts.words
    assert "twice" not in counts.words
    matrix = [[one.tokens.count(word) for word in counts.words] for one in reviews]
    peer = MultinomialNB(alpha=smoothing).fit(matrix, labels_of(reviews))
    assert word_probabilities(counts.counts, smoothing) == pytest.approx(np.exp(peer.feature_log_prob_.T))


def test_equation_2_by_hand():
    expected = {
        "good": [1 / 2, 3 * 2 + 2],
        "bad": [3 * 2 + 1, 1],  # The target does not know it.
        "heavy": [2 * 2 + 1 / 2, 2],  # Negative in two past domains, and absent from the third.
        "light": [2, 1 / 2],  # Positive in one past domain: filtered.
        "unheard": [1, 1],
    }
    assert BASE.word_attention("pans")[BASE.vocabulary.ids(expected)] == pytest.approx(np.array([*expected.values()]))


def test_the_target_is_not_a_transaction():
    heavy = BASE.vocabulary.ids(["heavy"])[0]
    assert BASE.general("pans")[heavy, NEGATIVE]
    assert not BASE.general("cameras")[heavy, NEGATIVE]


def test_a_support_of_zero_filters_nothing():
    assert BASE.word_attention("pans", 0)[BASE.vocabulary.ids(["light"])[0]].tolist() == [2.5, 2.5]


def test_a_word_that_leans_by_a_hair_is_general_only_without_a_margin(tmp_path):
    leaning = DomainCounts(["awful", "good", "it"], np.array([[40, 4], [9, 36], [51, 60]]))
    base = KnowledgeBase(dict.fromkeys(("boots", "novels", "pans"), leaning))
    base.with_min_ratio(1.3).save(tmp_path)
    strict = KnowledgeBase.load(tmp_path)
    assert base.general("pans")[1:, POSITIVE].tolist() == [False, True, True]
    assert strict.general("pans")[1:, POSITIVE].tolist() == [False, True, False]
    assert strict.word_attention("pans")[-1, POSITIVE] == pytest.approx(61 / 52)
    assert base.word_attention("pans")[-1, POSITIVE] == pytest.approx(3 * 61 / 52)


def test_patterns_that_were_mined_at_one_ratio_are_not_used_at_another():
    mined = replace(BASE, mined={"pans": MinedWords(["boots", "cameras", "novels"], [[], ["long"]])})
    assert mined.with_min_ratio(1).mined
    assert not mined.with_min_ratio(1.3).mined


def test_mined_words_are_used_only_for_the_past_that_they_were_mined_from():
    mined = replace(BASE, mined={"pans": MinedWords(["boots", "cameras", "novels"], [[], ["long"]])})
    assert mined.vocabulary.words_of(np.flatnonzero(mined.general("pans").any(axis=1))) == ["long"]
    assert mined.only(["boots", "cameras", "novels"]).learn(domain("pans", "a", "b")).mined
    assert not mined.only(["boots", "cameras"]).mined
    assert not mined.learn(domain("boots", "a", "b")).mined


def test_the_support_scales_down_but_never_up():
    assert [scaled_support(10, past) for past in (0, 1, 5, 19, 23)] == [1, 1, 3, 10, 10]


def test_mining_finds_exactly_the_frequent_sets():
    transactions, words = np.random.default_rng(0).random((19, 9)) < 0.65, list("abcdefghi")
    supports = {
        items: int(transactions[:, items].all(axis=1).sum())
        for size in (1, 2)
        for items in combinations(range(9), size)
    }
    expected = sorted(([words[item] for item in items], count) for items, count in supports.items() if count >= 10)
    assert 10 in supports.values()
    assert mine(transactions, words, PatternSettings(max_length=2)) == expected


def test_mining_is_capped_when_many_words_are_frequent_together(caplog):
    settings = PatternSettings(max_length=50, max_candidates=1000)
    assert len(mine(np.ones((2, 200), dtype=bool), [f"w{index}" for index in range(200)], settings)) == 200
    assert "capped at 1" in caplog.text


def test_out_of_fold_counts_equal_counting_again_without_the_fold():
    reviews = toy_reviews(size=9)
    base = EMPTY.learn(reviews)
    found = list(target_counts(base, reviews, ["pans"] * 9, base.vocabulary.encode(reviews), folds=3))
    assert sum(len(positions) for _, positions, _ in found) == sum(len(one.tokens) for one in reviews)
    for fold, (_, _, counts) in enumerate(found):
        rest = DomainCounts.from_reviews([one for one in reviews if one.row % 3 != fold], min_count=1)
        assert counts[base.vocabulary.ids(rest.words)].tolist() == rest.counts.tolist()
        assert counts.sum() == rest.counts.sum()


def test_it_reloads_whole(tmp_path):
    BASE.save(tmp_path)
    assert np.array_equal(KnowledgeBase.load(tmp_path).word_attention("pans"), BASE.word_attention("pans"))


def test_the_table_separates_general_from_specific_words_and_keeps_text_as_text():
    table = word_table(BASE.learn(domain("<b>|x", "good", "bad")), lambda words: {word: word for word in words})
    general, specific = table.split("## Domain-specific")
    assert "| Positive | good | 5 |" in general
    assert "| pans | heavy (2.0) | light (2.0), sticky (2.0) |" in specific
    assert r"| \<b\>\|x |" in specific
