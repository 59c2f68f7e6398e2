"""A short run of the simulation that `./run report-quality` runs in full."""

import pytest

from tools.simulated_reviews import FLAWS, RIGHT_VERDICTS
from tools.verdict_quality import TUNING_SEED, calls_a_change, finds_the_burst, trials_of


def results(story, trials):
    return [result for flaw in FLAWS for result in trials_of(story, flaw, TUNING_SEED, trials)]


@pytest.mark.parametrize("story", [story for story in RIGHT_VERDICTS if story not in ("none", "burst")])
def test_the_verdict_is_right_and_a_step_is_no_burst(story):
    histories = [history for _, history in results(story, 7)]
    assert sum(history.verdict == RIGHT_VERDICTS[story] for history in histories) >= 20
    assert sum(bool(history.trend.burst) for history in histories) <= 1


def test_a_burst_is_found_and_leaves_the_verdict_steady():
    found = results("burst", 7)
    assert sum(history.verdict == "steady" for _, history in found) >= 20
    assert sum(finds_the_burst(history.themes[0], turn) for turn, history in found) >= 19


def test_no_change_is_rarely_called_one():
    assert sum(calls_a_change(history) for _, history in results("none", 25)) <= 1
