"""The brief, and the sentences on groups and small files that it shares with the page."""

import re
from datetime import date

import pytest

from lifesent import SentimentClassifier
from support.dated import year
from support.markup import words_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
BAD = "The lid leaks, see <b>[this](http://example.org)</b> or *call* 020 7946 0958."


def export(rows, column="airline"):
    return [
        {
            "text": BAD if unhappy else "Excellent.",
            "stars": 5 - 4 * unhappy,
            "date": date.fromordinal(day),
            column: group,
        }
        for day, unhappy, group in rows
    ]


def report(rows, **options):
    return SentimentClassifier.load().report(rows, topics="lid", **options)


def test_it_has_the_words_of_the_pages_first_sheet_and_a_reviewers_text_stays_text(tmp_path):
    rows = export(year([5] * 6 + [30] * 6, 60, "_A_"))
    for name in ("brief.md", "page.html"):
        report(rows, output=tmp_path / name)
    brief, page = ((tmp_path / name).read_text(encoding="utf-8") for name in ("brief.md", "page.html"))
    assert re.findall("## (.*)", brief) == ["Is it getting worse?", "What to fix first", "What is new"]
    assert "7946" not in brief and "://" not in brief.replace("\\://", "")
    assert not re.search(r"(?<!\\)[<>\[\]]", brief)
    sheet = words_of(page.partition('<nav class="contents"')[0]).replace(" ", "")
    for line in brief.splitlines():
        if not line.startswith("1. "):
            assert re.sub(r"\\(.)", r"\1", line).strip("# “”").replace(" ", "") in sheet.replace("“”", "")


def test_a_plain_column_gets_its_table_with_the_worst_first():
    found = report(export(year([5], 90, "Heron") + year([40], 60, "Tern") + year([10], 70, "Swift")))
    assert found.groups["group"].tolist() == ["Tern", "Swift", "Heron"]
    assert "By airline, “Tern” stands out" in str(found)
    assert report(export(year([5], 90, "yes") + year([40], 60, "no"), "verified")).groups.empty


def test_it_is_said_if_no_group_stands_out():
    assert "no group is clearly more unhappy" in str(report(export(year([9], 90, "Heron") + year([8], 60, "Tern"))))


def test_a_tiny_file_has_no_ranking_and_one_review_is_no_main_complaint(tmp_path):
    found = report(export(year([4], 8, "Heron") + year([1], 8, "Tern")), output=tmp_path / "page.html")
    assert found.groups["main_complaint"].fillna("").tolist() == ["lid", ""]
    assert found.topics["cost"].isna().all()
    assert "What to fix first" not in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_two_groups_are_compared_over_the_dates_that_they_share():
    rows = export(year([40] * 6 + [10] * 6, 50, "Heron") + year([10] * 6, 50, "Tern", first=7))
    found = report(rows, compare=["airline=Tern", "Heron"])
    assert not found.is_worse
    assert "over the dates that they share, from 2 July" in found.answer[1]
