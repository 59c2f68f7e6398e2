"""Steps in a series of counts."""

import numpy as np

from lifesent.report.shares import Share
from lifesent.report.trends.changes import dispersion_of, find_changes

SERIES = 80
MONTHS = np.full(12, 2000)


def test_chance_is_rarely_called_a_change():
    random = np.random.default_rng(0)
    totals = random.integers(5, 400, 24)
    shares = np.linspace(0.01, 0.4, 5)
    alarms = sum(any(find_changes(random.binomial(totals, p), totals, len(shares)) for p in shares) for _ in range(200))
    assert alarms < 10


def test_a_doubling_is_found_in_its_month():
    random, found = np.random.default_rng(0), 0
    for began in random.integers(1, 12, 100):
        counts = random.binomial(MONTHS, np.where(np.arange(12) < began, 0.05, 0.1))
        found += [change.began for change in find_changes(counts, MONTHS, SERIES)] == [began]
    assert found >= 90


def test_a_burst_has_a_start_and_an_end():
    rise, fall = find_changes(np.array([100] * 5 + [220] + [100] * 6), MONTHS, SERIES)
    assert (rise.began, rise.before, rise.after, fall.began) == (5, Share(500, 10_000), Share(220, 2000), 6)


def test_a_share_that_always_jumps_about_has_not_changed():
    assert find_changes(np.array([100, 260, 140, 300, 90, 210] * 2), MONTHS, SERIES) == []


def test_a_rare_topic_is_not_thought_to_jump_about():
    assert dispersion_of(np.array([0, 1] * 20), np.full(40, 30)) == 1


def test_a_step_too_small_to_matter_is_not_called():
    totals = np.full(4, 1_000_000)
    assert find_changes(np.array([200_000, 200_000, 205_000, 205_000]), totals, 2) == []
    assert find_changes(np.array([5_000, 5_000, 10_000, 10_000]), totals, 2)
