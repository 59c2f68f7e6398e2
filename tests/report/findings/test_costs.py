"""What to fix first, and which complaints are a group's own."""

import numpy as np
import pytest

from lifesent import SentimentClassifier
from lifesent.report.findings.costs import costs


def test_a_complaint_that_only_comes_with_another_costs_nothing_and_intervals_hold_the_truth():
    random, held = np.random.default_rng(0), []
    for _ in range(200):
        crashes = random.random(2000) < 0.2
        icon = random.random(2000) < np.where(crashes, 0.8, 0.1)
        unhappy = random.random(2000) < 0.1 + 0.5 * crashes
        found = costs(unhappy, {"crashes": np.flatnonzero(crashes), "icon": np.flatnonzero(icon)})
        held.append([one.low <= true <= one.high for one, true in zip(found.values(), (0.2 * 0.5, 0), strict=True)])
    assert np.mean(held, axis=0) == pytest.approx([0.95, 0.95], abs=0.04)


def test_the_costliest_is_not_the_commonest_and_a_group_gets_what_is_unusual_in_it():
    def reviews(text, stars, product, count):
        return [{"text": f"{text} Order {n}.", "stars": stars, "product": product} for n in range(count)]

    rows = reviews("The lid leaks terribly.", 1, "kettle", 30)
    for product in ("kettle", "toaster"):
        rows += reviews("The cord is too short, sadly.", 4, product, 40) + reviews("Excellent.", 5, product, 50)
    report = SentimentClassifier.load().report(rows, topics="lid, cord")
    found = report.topics.query("kind == 'complaint'").set_index("topic")
    assert found["reviews"].to_dict() == {"cord": 80, "lid": 30}
    assert found["cost"].to_dict() == pytest.approx({"cord": 0, "lid": 100 * 30 / 210}, abs=0.01)
    assert "The costliest is “lid”" in " ".join(report.answer)
    unusual = report.group_topics.query("is_unusual")
    # All the toaster's complaints are about the cord, and 40 of the kettle's 70.
    assert unusual[["group", "topic"]].to_numpy().tolist() == [["kettle", "lid"], ["toaster", "cord"]]
