import numpy as np
import pytest

from lifesent.errors import LifesentError
from lifesent.evaluation.scores import score
from lifesent.research.results.bootstrap import Paired, holm, paired_bootstrap
from lifesent.research.results.predictions import PredictionBlock


def block(labels, predicted):
    predicted = np.atleast_2d(predicted).astype(np.int8)
    return PredictionBlock(
        list(range(len(predicted))), np.arange(len(labels)), labels, predicted, predicted.astype(float)
    )


def guesses(random, labels, error, seeds=1):
    return labels ^ (random.random((seeds, len(labels))) < error)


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

    plain = [difference(lambda size: random.integers(size, size=size)) for _ in range(1500)]
    paired = paired_bootstrap(run, baseline, 5000, 0)[None]
    assert paired.reviews == 250
    assert paired.difference == pytest.approx(difference(np.arange))
    assert np.sqrt(paired.variance) == pytest.approx(np.std(plain, axis=0), rel=0.06)


def test_intervals_cover_the_true_difference_as_often_as_they_say():
    random = np.random.default_rng(1)
    labels = (random.random((4, 5000, 100)) < 0.85).astype(np.int8)
    first, second = (labels ^ (random.random(labels.shape) < error) for error in (0.06, 0.12))
    truth = (score(labels, first) - score(labels, second)).mean(axis=(0, 1))
    covered = []
    for trial in range(400):
        sides = ({(str(d), 0): block(labels[d, trial], side[d, trial]) for d in range(4)} for side in (first, second))
        paired = paired_bootstrap(*sides, 200, trial)[None]
        covered.append(np.abs(paired.difference - truth) <= paired.margin(0.95))
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 3, abs=0.03)


def test_equal_predictions_do_not_differ_however_noisy_they_are():
    random = np.random.default_rng(0)
    labels = random.integers(2, size=80)
    run = {("a", 0): block(labels, guesses(random, labels, 0.3))}
    twice = {("a", 0): block(labels, np.repeat(run["a", 0].predicted, 3, axis=0))}
    paired = paired_bootstrap(run, twice, 200, 0)[None]
    assert paired.margin(0.95) == pytest.approx([0, 0, 0], abs=1e-9)
    assert paired.p_values == [1, 1, 1]


def test_an_interval_that_touches_zero_has_the_matching_p_value():
    paired = Paired(9, np.array([53.92]), np.array([50.0]), np.array([4.0]))
    assert paired.margin(0.95) == pytest.approx([3.92], abs=1e-3)
    assert paired.p_values == pytest.approx([0.05], abs=1e-4)


def test_runs_on_different_splits_are_refused():
    run, stale = ({("a", 0): block(labels, labels)} for labels in (np.array([0, 1]), np.array([0, 1, 1])))
    with pytest.raises(LifesentError, match="'a' in fold 0"):
        paired_bootstrap(run, stale, 100, 0)


def test_holm_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []
