"""What an experiment's page says first: who won, whether the gap is real, and what the methods are."""

import re
import shutil

import pytest

from lifesent.methods.majority import Majority
from lifesent.methods.table import METHODS
from lifesent.research.page import notes
from lifesent.research.page.standings import standings_of
from lifesent.research.results.pairs import EvaluationSettings
from support.experiment_page import page_without_plots
from support.made_runs import evaluated, make_corpus, make_run


@pytest.fixture
def corpus(tmp_path):
    return make_corpus(tmp_path / "corpus", size=1000)


def run(corpus, name, skill, **about):
    method, _, setting = name.rpartition("-")
    return make_run(corpus.path.parent / name, corpus, method, setting, skill, **{"seeds": range(5)} | about)


def read(corpus, *folders, **settings):
    page = page_without_plots("shop", *evaluated(corpus, folders, **settings))
    opening = page.text.removeprefix("lifesent experiment shop ").partition(" Every run's score")[0]
    return page.results, page, opening


def test_a_wide_gap_is_called_real_though_evaluate_did_not_compare_the_pair(corpus):
    runs = run(corpus, "lnb-knowledge", 0.7), run(corpus, "tfidf-svm-pooled", 2), run(corpus, "nb-alone", 0.2)
    results, page, text = read(corpus, *runs)
    best, second = (results.means[name]["f1_negative"] for name in ("tfidf-svm-pooled", "lnb-knowledge"))
    assert not results.comparisons
    assert text.startswith(f"tfidf-svm-pooled (TF-IDF SVM) comes first, with an F1 of {best:.1f} on the negative")
    assert f"lead over lnb-knowledge is real (+{best - second:.1f} points" in text
    assert "clearly ahead of each of the 2 other runs" in text
    assert f"The best run that keeps none is lnb-knowledge, at {second:.1f}." in text
    assert (
        f"tfidf-svm-pooled has the highest score, {results.means['tfidf-svm-pooled']['tuned_f1_negative']:.1f}" in text
    )
    assert [row[2][:3] for row in page.rows("results")] == ["", "**−", "**−"]


def test_a_narrow_gap_could_be_chance(corpus):
    *_, text = read(corpus, run(corpus, "lnb-knowledge", 1), run(corpus, "lsc-knowledge", 1))
    assert "could be chance" in text and "real" not in text and "past domains' text" not in text


def test_one_replicate_is_not_called_real(corpus):
    _, page, text = read(corpus, run(corpus, "lnb-knowledge", 2, seeds=[0]), run(corpus, "nb-alone", 0.2))
    assert "one replicate cannot rule out luck" in text and "real" not in text
    assert re.fullmatch(r"−[\d.]+ ± [\d.]+ §", page.rows("results")[1][2])


def test_a_run_that_finds_no_negative_review_is_last_and_best_at_nothing(corpus):
    blind = run(corpus, "majority-alone", 0)
    results, page, _ = read(corpus, blind, run(corpus, "nb-alone", 1))
    last = page.rows("results")[1]
    assert last[0] == "majority-alone" and "finds no negative review" in last[-1]
    results.means["majority-alone"]["accuracy"] = 100
    assert [row["run"] for row in results.contenders("accuracy")] == ["nb-alone"]
    assert read(corpus, blind)[2].startswith("No run finds a negative review")


def test_equal_runs_share_first_place(corpus):
    first = run(corpus, "lnb-knowledge", 1)
    *_, text = read(corpus, first, shutil.copytree(first, first.with_name("twin")))
    assert text.startswith("lnb-knowledge shares first place with twin,")


@pytest.mark.parametrize("pair", [["lnb-alone", "nb-alone"], ["nb-alone", "lnb-alone"]])
def test_a_pair_that_evaluate_compared_keeps_its_interval_in_either_direction(corpus, pair):
    results, *_ = read(corpus, run(corpus, "lnb-alone", 2), run(corpus, "nb-alone", 0.5), comparisons=[pair])
    (row,) = (row for row in results.comparisons if row["metric"] == "f1_negative")
    gap = standings_of(results, corpus, EvaluationSettings()).gaps["nb-alone"]
    assert (gap.lead, gap.margin, gap.is_real) == (abs(row["difference"]), (row["high"] - row["low"]) / 2, True)


def test_runs_on_other_folds_are_not_compared(corpus):
    *_, text = read(corpus, run(corpus, "lnb-alone", 2), run(corpus, "nb-alone", 0.5, folds=(1,)))
    assert "not compared with nb-alone" in text


def test_the_score_is_that_of_the_folds_which_all_share(corpus):
    results, _, text = read(corpus, run(corpus, "lnb-alone", 2, folds=(0, 1)), run(corpus, "nb-alone", 0.5))
    shared = results.means["lnb-alone"]["shared_f1_negative"]
    assert f"F1 of {shared:.1f} on the negative reviews, on the folds that all runs share" in text


def test_a_lone_run_wins_nothing(corpus):
    assert read(corpus, run(corpus, "nb-alone", 1))[2].startswith("The only run, nb-alone (Naive Bayes), has an F1")


def test_only_the_methods_and_settings_in_use_are_explained(corpus):
    results, page, _ = read(corpus, run(corpus, "tsn-pooled", 2), run(corpus, "blan-alone", 1))
    assert notes.in_use(results) == (["blan", "tsn"], {"alone", "pooled"})
    assert "COLING 2020" in page.text and "It keeps counts and weights" not in page.text


@pytest.mark.parametrize(
    ("docstring", "line"),
    [
        ("Each word\n    votes.\n\n    Details.", "Each word votes."),
        (None, "A method that starts afresh each time that it is trained."),
    ],
)
def test_a_users_own_method_gets_a_line(monkeypatch, docstring, line):
    kind = type("WordVote", (Majority,), {"__doc__": docstring, "__module__": "word_vote"})
    monkeypatch.setitem(METHODS, "word-vote", "word_vote:WordVote")
    monkeypatch.setattr(notes, "method_class", {"word-vote": kind}.get)
    assert list(notes.note_on("word-vote").values()) == ["word-vote", line, "Added to this project: word_vote.WordVote"]
