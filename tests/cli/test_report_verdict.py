"""The verdict of `lifesent report`, from a file to its sentences."""

from datetime import date
from pathlib import Path

import pytest

from support.command import write_csv
from support.dated import days, month, year

PASTED = "Nobody should order from this shop, because they keep your money and never send a thing."
FLAT = year([20] * 12, reviews=100)


def export(rows, column="product", more=()):
    """Each row has an id of its own. `more` are whole rows."""
    cells = [
        (f"r{number}", date.fromordinal(day), group, *((1, "The lid leaks") if unhappy else (5, "A lovely kettle")))
        for number, (day, unhappy, group) in enumerate(rows)
    ]
    return write_csv(Path("in.csv"), [*cells, *more], ("review id", "date", column, "stars", "text"))


def read(cli, file):
    found = cli("report", file, "--json").json
    return found["summary"], " ".join(found["answer"])


@pytest.mark.parametrize(
    ("rows", "verdict", "words"),
    [
        (year([10] * 6 + [80] * 3 + [45] * 3, 100), "worse", "it was 80% of 300 reviews (July to September 2024)"),
        (year([40, 2] + [40] * 10, 100), "steady", "it was 2.0% of 100 reviews (February 2024)"),
        (FLAT + days(date(2025, 1, 2), 1, 9, 9), "steady", "100% of 9 reviews (January 2025)"),
    ],
)
def test_the_summary_and_the_sentence_agree(cli, rows, verdict, words):
    summary, answer = read(cli, export(rows))
    assert summary["trend"] == verdict
    assert words in answer


def test_stray_dates_stay_out_of_the_trend_and_the_heading(cli):
    file = export(FLAT + days(date(1970, 1, 1), 1, 12, 12))
    summary, answer = read(cli, file)
    assert (summary["trend"], summary["first_date"], summary["reviews"]) == ("steady", "2024-01-01", 1212)
    assert "stray date: 12 reviews, dated 1 January 1970" in answer
    cli("report", file, "-o", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "1 January 2024 to 28 December 2024" in page
    assert "1970 to" not in page


def test_a_pasted_review_sets_no_verdict(cli):
    summary, answer = read(cli, export(FLAT, more=[(f"p{n}", "2024-12-20", "A", 1, PASTED) for n in range(70)]))
    assert summary["trend"] == "steady"
    assert "One review stands 70 times" in answer


def test_repeated_ids_set_no_verdict(cli):
    again = [("r1199", "2024-12-28", "A", 1, "The lid leaks")] * 70
    summary, answer = read(cli, export(FLAT, more=again))
    assert (summary["trend"], summary["reviews"]) == ("steady", 1200)
    assert "70 rows" in answer


@pytest.mark.parametrize("column", ["product", "platform", "app version"])
def test_a_change_of_mix_is_found_without_being_asked_for(cli, column):
    rows = year([8] * 6, 80) + year([10] * 6, 20, "B") + year([2] * 6, 20, first=7) + year([38] * 6, 80, "B", first=7)
    summary, answer = read(cli, export(rows, column))
    assert summary["trend"] == "mix"
    assert f"By {column}, “B” went from 20% to 80%" in answer


def test_a_version_is_not_blamed_for_a_bad_day(cli):
    bad_day = days(date(2024, 7, 9), 1, 45, 50, "3.0") + days(date(2024, 7, 9), 1, 135, 150, "3.1")
    rows = year([20] * 12, 100, "3.0") + month(7, 4, 20, "3.1") + bad_day
    summary, answer = read(cli, export(rows, "app version"))
    assert summary["trend"] == "steady"
    assert "had a burst on 9 July 2024" in answer
    assert "stands out" not in answer


def test_a_burst_across_two_months_is_in_the_answer_the_table_and_the_page(cli):
    file = export(year([20] * 12, 390) + days(date(2024, 6, 24), 14, 40, 40))
    found = cli("report", file, "--topics", "lid", "--json").json
    assert any(sentence.startswith("Complaints about “lid” had a burst from") for sentence in found["answer"])
    assert any(row["topic"] == "lid" and row["began"].startswith("2024-06") for row in found["changes"])
    cli("report", file, "--topics", "lid", "-o", "page.html")
    assert "▲ burst" in Path("page.html").read_text(encoding="utf-8")
