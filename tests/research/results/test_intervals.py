from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy import stats

from lifesent.evaluation.scores import score
from lifesent.research.results.intervals import estimate, holm
from lifesent.research.results.predictions import _WITHOUT_CHANCE, PredictionBlock, RunPredictions
from lifesent.research.results.verdicts import comparison_rows
from support.toy import tiny, toy_reviews, toy_task


def block(labels, predicted):
    predicted = np.atleast_2d(predicted).astype(np.int8)
    seeds = list(range(len(predicted)))
    return PredictionBlock(seeds, np.arange(len(labels)), labels, predicted, predicted.astype(float))


def run_of(blocks, method="blan", setting="pooled"):
    return RunPredictions({"method": method, "setting": setting}, {"all": blocks})


def guesses(random, labels, error, seeds=1):
    return labels ^ (random.random((seeds, len(labels))) < error)


def with_accuracies(accuracies, method="blan", setting="pooled", size=2000):
    """A row for each fold and a column for each seed. Every replicate misses the first of its reviews."""
    labels = np.arange(size) % 2
    wrong = np.arange(size) < np.rint(size * (1 - np.array(accuracies)[..., None] / 100))
    return run_of({("a", fold): block(labels, labels ^ own) for fold, own in enumerate(wrong)}, method, setting)


def compared(run, baseline, metric="accuracy"):
    rows = comparison_rows([({"run": "run", "baseline": "baseline"}, estimate([run, baseline], 500, 0))], 0.95)
    return next(row for row in rows if row["metric"] == metric)


def test_drawing_counts_equals_resampling_reviews_one_by_one():
    random = np.random.default_rng(0)
    strata = [("a", 0), ("a", 1), ("b", 0)]
    labels = {key: (random.random(size) < 0.7).astype(int) for key, size in zip(strata, (40, 60, 150), strict=True)}
    run = {key: block(truth, guesses(random, truth, 0.1, seeds=3)) for key, truth in labels.items()}
    baseline = {key: block(truth, guesses(random, truth, 0.2, seeds=2)) for key, truth in labels.items()}

    def difference(draw):
        gaps = []
        for key, truth in labels.items():
            rows = draw(len(truth))
            first, second = (score(truth[rows], side[key].predicted[:, rows]).mean(0) for side in (run, baseline))
            gaps.append(first - second)
        return ((gaps[0] + gaps[1]) / 2 + gaps[2]) / 2

    plain = [difference(lambda size: random.integers(size, size=size)) for _ in range(1000)]
    paired = estimate([run_of(run), run_of(baseline)], 5000, 0)[None]
    assert paired.reviews == 250
    assert paired.difference[:4] == pytest.approx(difference(np.arange))
    assert np.sqrt(paired.resampled[:4]) == pytest.approx(np.std(plain, axis=0), rel=0.07)


# The folds, each side's seeds, and the standard deviation of each side's error rate from one replicate to the next.
# A baseline with one seed and no luck is deterministic.
DESIGNS = {
    "five folds": (5, (1, 1), (0.03, 0.03)),
    "three folds, two seeds against one": (3, (2, 1), (0.03, 0.03)),
    "five seeds on one test set": (1, (5, 5), (0.03, 0.03)),
    "five seeds against three": (1, (5, 3), (0.03, 0.03)),
    "three seeds against a deterministic run": (1, (3, 1), (0.04, 0)),
    "five seeds without luck": (1, (5, 5), (0, 0)),
}


def simulated(random, folds, seeds, luck):
    """Runs with 12% and 15% of errors. A run finds the same reviews hard with every seed, but for a fifth of them."""
    sides = ({}, {})
    for fold in range(folds):
        rates = [random.normal(rate, sd, (n, 1)) for rate, sd, n in zip((0.12, 0.15), luck, seeds, strict=True)]
        for domain in "ab":
            labels = (random.random(400) < 0.75).astype(np.int8)
            for side, rate in zip(sides, rates, strict=True):
                shape = (len(rate), len(labels))
                ease = np.where(random.random(shape) < 0.2, random.random(shape), random.random(len(labels)))
                side[domain, fold] = block(labels, labels ^ (ease < rate))
    return run_of(sides[0]), run_of(sides[1], "blan" if seeds[1] > 1 or luck[1] else "nb")


@pytest.mark.parametrize("design", DESIGNS)
def test_intervals_hold_their_level_and_resampling_reviews_alone_does_not(design):
    """With `pytest -s`, it prints the table of docs/evaluation.md."""
    random = np.random.default_rng(0)
    trials = [estimate(simulated(random, *DESIGNS[design]), 100, trial)[None] for trial in range(400)]
    # Of accuracy and F1 negative.
    differences = np.array([one.difference[:2] for one in trials])
    errors = np.abs(differences - [3, differences[:, 1].mean()])
    ours = (errors <= [one.margin(0.95)[:2] for one in trials]).mean(axis=0)
    reviews_alone = (errors <= [1.96 * np.sqrt(one.resampled[:2]) for one in trials]).mean(axis=0)
    print(f"{design}: {100 * ours.round(3)}, and from the reviews alone {100 * reviews_alone.round(3)}")
    assert all(one.covers_training for one in trials)
    # 400 trials measure 95% to within 2 points.
    assert ours.min() > 0.93 and ours.max() < 0.99
    assert reviews_alone.max() < 0.85 or not any(DESIGNS[design][2])


def test_reviews_on_which_seeds_differ_are_not_counted_twice():
    random = np.random.default_rng(0)
    labels = random.integers(2, size=500)
    noisy = estimate([run_of({("a", 0): block(labels, guesses(random, labels, 0.2, seeds=20))})], 2000, 0)[None]
    assert noisy.unseen[0] < 0.15 * noisy.resampled[0]


@pytest.mark.parametrize("shape", [(1, 3), (3, 1)])
def test_three_orders_that_differ_widely_are_not_confidently_worse(shape):
    blan, nblan = (with_accuracies(np.reshape(own, shape)) for own in ([76.0, 69.3, 71.7], [76.3] * 3))
    row = compared(blan, nblan)
    assert (row["verdict"], row["training_noise"], row["replicates"]) == ("cannot tell", "included", 3)
    assert (row["low"], row["high"]) == pytest.approx((-12.4, 4.5), abs=0.1)


def test_folds_give_the_paired_t_test():
    ours, theirs = np.array([[80, 84, 79, 86, 82], [77, 78, 78, 79, 80]])
    row = compared(with_accuracies(ours[:, None]), with_accuracies(theirs[:, None]))
    expected = stats.ttest_rel(ours, theirs)
    assert (row["low"], row["high"]) == pytest.approx(expected.confidence_interval())
    assert (row["p_value"], row["verdict"]) == (pytest.approx(expected.pvalue, rel=1e-4), "better")


def test_luck_that_equal_seeds_share_cancels():
    assert compared(with_accuracies([[80, 70, 90]]), with_accuracies([[77, 67, 87]]))["verdict"] == "better"


@pytest.mark.parametrize(
    ("ours", "baseline", "noise", "verdict"),
    [
        ([90], ("blan", "pooled"), "unknown", "ahead in one replicate"),
        ([60], ("nb", "pooled"), "unknown", "behind in one replicate"),
        ([90, 90, 91], ("blan", "pooled"), "unknown", "ahead in one replicate"),
        ([90, 90, 91], ("lnb", "knowledge"), "unknown", "ahead in one replicate"),
        ([90, 90, 91], ("nb", "pooled"), "included", "better"),
        ([80.05], ("blan", "pooled"), "unknown", "cannot tell"),
    ],
)
def test_one_replicate_supports_a_verdict_only_if_its_training_has_no_luck(ours, baseline, noise, verdict):
    row = compared(with_accuracies([ours]), with_accuracies([[80]], *baseline))
    assert (row["training_noise"], row["verdict"]) == (noise, verdict)


@pytest.mark.parametrize("method", _WITHOUT_CHANCE)
def test_a_method_that_counts_as_deterministic_ignores_its_seed(method):
    first, second = (tiny(method, seed).fit(toy_task()).predict_proba(toy_reviews(seed=9)) for seed in (0, 1))
    assert first.tolist() == second.tolist()


def test_a_run_that_finds_no_negative_review_wins_nothing_at_that_threshold():
    labels = (np.arange(1000) % 10 > 0).astype(int)
    fair = labels ^ (np.arange(1000) < 300)
    blind = run_of({("a", 0): replace(block(labels, np.ones(1000)), tuned=labels[None])}, "nb")
    other = run_of({("a", 0): replace(block(labels, fair), tuned=fair[None])}, "nb")
    for pair, metric in product([(blind, other), (other, blind)], ("accuracy", "f1_positive")):
        row = compared(*pair, metric)
        assert (row["verdict"], row["note"].partition(" ")[2]) == ("no winner", "finds no negative review")
    assert [compared(blind, other, one)["verdict"] for one in ("f1_negative", "tuned_accuracy")] == ["worse", "better"]


def test_equal_predictions_do_not_differ_however_noisy_they_are():
    random = np.random.default_rng(0)
    labels = random.integers(2, size=80)
    predicted = guesses(random, labels, 0.3)
    once, thrice = (run_of({("a", 0): block(labels, np.repeat(predicted, n, axis=0))}) for n in (1, 3))
    paired = estimate([once, thrice], 200, 0)[None]
    assert paired.margin(0.95)[:4] == pytest.approx([0] * 4, abs=1e-9)
    assert paired.p_values[:4].tolist() == [1] * 4


def test_holm_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []
