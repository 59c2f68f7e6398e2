"""`--where`, `--since`, `--until`, `--compare`, `--fail-if-worse` and `--save-tables`, and the same in Python."""

from datetime import date
from html import unescape
from pathlib import Path

import pandas as pd
import pytest

from lifesent import SentimentClassifier
from support.command import write_csv
from support.example_export import write_example_export
from support.markup import words_of

ANDROID = "Basket for Android"

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def model():
    return SentimentClassifier.load()


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    return pd.read_csv(write_example_export(tmp_path_factory.mktemp("year") / "year.csv", monthly=150))


@pytest.fixture(scope="module")
def kept(model, year, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    model.add(year, folder)
    return folder


@pytest.mark.parametrize(
    ("flags", "query"),
    [
        (("--where", "App= basket  for ANDROID"), "app == @ANDROID"),
        (
            ("--where", "stars=1", "--where", "stars=5", "--where", f"app={ANDROID}"),
            "stars in (1, 5) and app == @ANDROID",
        ),
        (("--since", "2025-03-05", "--until", "2025-04"), "'2025-03-05' <= date < '2025-05'"),
        (("--since", "2025-q4"), "date >= '2025-10'"),
        (("--until", "2024"), "date < '2025'"),
    ],
)
def test_a_narrowed_report_counts_just_those_reviews(cli, kept, year, flags, query):
    summary, some = cli("report", kept, *flags, "--json", "-o", "out.html").json["summary"], year.query(query)
    assert (summary["reviews"], summary["unhappy"]) == (len(some), (some["stars"] <= 2).sum())


def test_a_frame_is_narrowed_like_a_workspace_and_its_rows_still_join(model, kept, year):
    narrowing = {"where": {"app": ANDROID}, "since": date(2025, 7, 1)}
    frame = year.set_index(year.index * 2)
    report = model.report(frame, **narrowing)
    assert report.answer == model.report(kept, **narrowing).answer
    assert f"reviews with app “{ANDROID}” since 1 July 2025 are unhappy" in report.answer[0]
    assert report.rows.index.equals(frame.query("app == @ANDROID and date >= '2025-07'").index)


def test_reviews_without_a_date_are_said_to_be_outside_any_period(model):
    reviews = [{"text": "Awful junk.", "date": when} for when in ("2024-01-05", "2024-02-05", "")]
    assert "missing or unclear date: 1 review" in model.report(reviews, since="2024-02").answer[0]


def test_two_periods_are_compared_with_intervals(cli, model, kept, year):
    found = cli("report", kept, "--compare", "..2025-08", "2025-09..2025-12", "--json", "-o", "out.html").json
    unhappy, *topics = found["comparison"]
    before, after = ((some["stars"] <= 2) for _, some in year.groupby(year["date"] >= "2025-09"))
    assert (unhappy["count_first"], unhappy["reviews_second"]) == (before.sum(), len(after))
    gap, error = 100 * (after.mean() - before.mean()), 100 * (before.sem() ** 2 + after.sem() ** 2) ** 0.5
    expected = [gap, gap - 1.96 * error, gap + 1.96 * error]
    assert [unhappy[key] for key in ("difference", "low", "high")] == pytest.approx(expected, abs=0.2)
    assert topics[0]["topic"] == "login fails" and topics[0]["is_clear"]
    assert "more complain about “login fails”" in found["answer"][2]
    assert "Side by side" in Path("out.html").read_text(encoding="utf-8")
    assert model.report(kept, compare=("..2025-08", "2025-09..2025-12")).to_json() == found


def test_a_scheduled_job_fails_only_where_it_is_worse(cli, kept):
    other = "Basket for iPhone"
    assert "is higher" in cli("report", kept, "--compare", f"app={other}", ANDROID, "--fail-if-worse", status=4).out
    assert "is lower" in cli("report", kept, "--compare", f"app={ANDROID}", f"app={other}", "--fail-if-worse").out
    assert "nothing to compare" in cli("report", kept, "--compare", "2025", "2026", "--fail-if-worse").out
    rows = [
        (f"2024-0{month}-{1 + n % 28:02}", 1 if n < (10 if month < 4 else 50) else 5, "So it goes.")
        for month in range(1, 7)
        for n in range(100)
    ]
    file = write_csv(Path("in.csv"), rows, ("date", "stars", "text"))
    assert (
        cli("report", file, "--fail-if-worse", "-o", "out.html", "--json", status=4).json["summary"]["trend"] == "worse"
    )
    assert Path("out.html").exists()
    cli("report", file, "--fail-if-worse", "--until", "2024-03")
    cli("report", file)


@pytest.mark.parametrize(
    ("flags", "message", "status"),
    [
        (("--where", "app=Basket for Androd"), f"Did you mean '{ANDROID}'?", 1),
        (("--where", "ap=x"), "Did you mean app?", 1),
        (("--where", "app"), "COLUMN=VALUE", 2),
        (("--since", "03/04/2025"), "2024-03-05", 1),
        (("--until", "2025-13"), "is not a date", 1),
        (("--since", "2025-06", "--until", "2025-01"), "is after", 1),
        (("--compare", "2025", "2025-03"), "do not overlap", 1),
        (("-o", "out.csv"), "`--save-tables`", 1),
    ],
)
def test_a_mistake_gets_its_remedy(cli, kept, flags, message, status):
    assert message in cli("report", kept, *flags, status=status).err


def test_the_tables_are_written_as_csv_that_holds_no_formula(cli, model):
    rows = [(f"=1+{n} The battery is terrible.", "=A1" if n % 2 else "B") for n in range(4)]
    file = write_csv(Path("in.csv"), rows, ("review", "product"))
    cli("report", file, "--save-tables", "tables")
    report = model.report(file)
    for name in ("groups", "topics", "quotes", "trends", "changes", "agreement", "comparison"):
        written, frame = pd.read_csv(f"tables/{name}.csv"), getattr(report, name)
        assert list(written) == list(frame) and len(written) == len(frame)
    assert pd.read_csv("tables/summary.csv")["unhappy"].tolist() == [4]
    assert pd.read_csv("tables/rows.csv").loc[1, ["review", "product"]].tolist() == [f"'{rows[1][0]}", "'=A1"]


def test_a_notebook_shows_the_page_in_a_frame(model):
    report = model.report(["The lid is terrible <script>alert(1)</script>"], topics="lid")
    shown = report._repr_html_()
    assert shown.count("<iframe") == 1 and " sandbox " in shown and "<style" not in shown
    assert report.answer[1] in words_of(unescape(shown)) and "<script" not in unescape(shown)
