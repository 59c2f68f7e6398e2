"""Which exports are one source, for a report."""

from datetime import date, timedelta

import pytest

from lifesent import SentimentClassifier
from support.command import write_csv

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_the_next_export_continues_its_source_and_a_rivals_with_the_same_columns_does_not(tmp_path):
    model = SentimentClassifier.load()
    for name, days in (
        ("ours-may", range(60)),
        ("rival-may", range(20, 60)),
        ("rival-june", range(50, 90)),
        ("ours-june", range(50, 90)),
    ):
        owner = name.partition("-")[0]
        rows = [
            (
                date(2024, 4, 1) + timedelta(day),
                5,
                f"A lovely kettle from {owner}, which came on day {day} as promised.",
            )
            for day in days
        ]
        model.add(write_csv(tmp_path / f"{name}.csv", rows, ("date", "stars", "text")), to=tmp_path / "w", topics="lid")
    groups = model.report(tmp_path / "w").groups
    assert groups[["by", "group", "reviews"]].to_numpy().tolist() == [
        ["export", "ours-may.csv", 90],
        ["export", "rival-may.csv", 70],
    ]
