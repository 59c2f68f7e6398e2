"""Every figure of every sentence is a count of the rows, whatever the report is narrowed to."""

import os
import re
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest

from lifesent import SentimentClassifier
from lifesent.report.findings.compute import compute_findings
from lifesent.report.findings.reviews import ReportReviews
from lifesent.report.live.views import LiveViews
from lifesent.report.question import Question, sides_to_compare
from lifesent.report.rows import Rows
from lifesent.report.shares import percent
from lifesent.report.tables import as_plain_values
from lifesent.workspace.database import reading_workspace
from lifesent.workspace.queries.sources import SOURCE
from lifesent.workspace.selection import Selection

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
REAL = {
    "insurers": ("insurance/*.csv", "published", ["source"]),
    "app": ("threads/*.csv", "review_date", ["source"]),
    "employers": ("employers/*.csv", "date", ["company", "country"]),
}
PASTED = "Nobody should fly with them, because they keep your money and never answer a single letter."
NO_COUNTS = re.compile(
    r"“[^”]*”|\(likely [^)]*\)|[-+]?[\d.]+ points|is rated \d+|Q\d|\b\d{4}(-\S+)?"
    r"|\b\d\d?( (to|and) \d\d?)? (?=(Jan|Feb|Mar|Apr|May|Ju|Aug|Sep|Oct|Nov|Dec))"
)
"""Names, estimates and dates."""


def made_up(random, days, daily, unhappy_on):
    rows = []
    for day in random.choice(days, int(daily * len(days))).tolist():
        airline = random.choice(["Kestrel", "Heron", "Tern"]) if day > 300 else random.choice(["Kestrel", "Heron"])
        is_unhappy = random.random() < unhappy_on(day) + 0.25 * (airline == "Tern")
        text = random.choice(["The luggage was lost.", "The seat was awful."]) if is_unhappy else "A lovely flight."
        cells = {"airline": airline, "version": "1.0" if day < 560 else "2.0", "stars": 1 if is_unhappy else 5}
        rows.append({"text": f"{text} Trip {len(rows)}.", "date": str(date(2023, 1, 1) + timedelta(day)), **cells})
    return rows


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """An old rise, a burst, a release, a pasted review, stray dates, and a rival that enters."""
    folder, random = tmp_path_factory.mktemp("figures"), np.random.default_rng(0)
    ours = made_up(random, range(730), 7, lambda day: 0.1 * (day > 150) + 0.6 * (450 < day < 458) + 0.2 * (day > 560))
    ours += [ours[0] | {"text": PASTED, "date": f"2024-11-{day}", "stars": 1} for day in range(10, 30)]
    ours += [row | {"date": "1970-01-01"} for row in ours[:6]]
    for name, rows in (("ours", ours), ("rival", made_up(random, range(600, 730), 9, lambda _: 0.7))):
        pd.DataFrame(rows).to_csv(folder / f"{name}.csv", index=False)
        SentimentClassifier.load().add(folder / f"{name}.csv", to=folder / "workspace", topics="luggage, seat")
    return folder / "workspace"


def rows_of(reviews, dated_by):
    header, cells = Rows(reviews).with_cells(reviews)
    rows = pd.DataFrame(cells, columns=header)
    written = rows[dated_by].astype(str).str[:10].str.replace(r"^(\d\d)-(\d\d)-(\d{4})", r"\3-\2-\1", regex=True)
    rows = rows.assign(day=written, trend=reviews.is_in_trends, **{SOURCE: rows["file"]})
    return rows[rows["counted_as"].isin(["unhappy", "neutral", "happy"])]


def meeting(rows, query, sides):
    for key, value in parse_qsl(query):
        column, _, cell = value.partition("=")
        if key in ("where", "unless"):
            rows = rows[(rows[column].fillna("").str.strip().str.casefold() == cell.casefold()) == (key == "where")]
        elif key == "topic":
            rows = rows[[value in names.split("; ") for names in rows["complaints"].fillna("")]]
        elif key == "compared":
            rows = meeting(rows, sides[value], {})
        elif key != "kind":
            tests = {"verdict": rows["counted_as"] == value, "since": rows["day"] >= value, "trend": rows["trend"]}
            rows = rows[rows["day"] <= value if key == "until" else tests[key]]
    return rows


def random_questions(random, rows, columns, count):
    yield Question()
    days = sorted(map(date.fromisoformat, rows["day"]))
    for _ in range(count):
        since, middle, until = (days[at] for at in sorted(random.integers(len(days), size=3)))
        column = random.choice(columns)
        values = rows[column].dropna().value_counts().index[:4].tolist()
        first, second = random.choice(values, 2, replace=False).tolist()
        parts = {"since": since, "until": until, "where": {column: [first]}}
        selection = Selection(**{key: part for key, part in parts.items() if random.random() < 0.4})
        sides = [
            None,
            None,
            [f"{column}={one}" for one in (first, second)],
            [f"..{middle}", f"{middle + timedelta(1)}.."],
        ]
        yield Question(selection=selection, compare=sides_to_compare(sides[random.integers(4)]))


def check(reviews, findings, rows):
    """Gives the sentences."""
    report, dates = as_plain_values(findings), findings.comparison and findings.comparison.dates
    shared = f"&since={dates[0]}&until={dates[1]}" if dates else ""
    sides = {
        key: side.query + shared for key, (_, side) in zip(("first", "second"), reviews.question.compare, strict=False)
    }
    unlinked = [NO_COUNTS.sub(" ", paragraph) for paragraph in report["answer"]]
    for figure in report["figures"]:
        found = len(meeting(rows, figure["filter"], sides))
        assert found == figure["reviews"] == len(reviews.behind(Selection.parse(figure["filter"]))), figure
        if figure["out_of"] is None:
            assert figure["text"].split()[0] == f"{found:,}"
        else:
            assert figure["text"] == percent(found / len(meeting(rows, figure["out_of"], sides)))
        assert figure["text"] in unlinked[figure["paragraph"]]
        unlinked[figure["paragraph"]] = unlinked[figure["paragraph"]].replace(figure["text"], " ", 1)

    rest, left_out = " ".join(unlinked), rows[~rows["trend"]]
    strays = int((left_out["day"] < "2000").sum())
    texts = left_out.loc[left_out["day"] >= "2000", "text"]
    copies = int(rows["text"].isin(texts).sum())
    for words in (f"stray date: {strays} review", f"only {len(rows)} review", f"stands {copies:,} times"):
        rest = rest.replace(words, "")
    rest = rest.replace(f"{texts.nunique():,} reviews stand {copies:,} times", "")
    unread = int((rows["by_text"] == "unreadable").sum())
    rest = rest.replace(f"cannot read {unread + findings.counts.unreadable:,} review", "")
    rest = rest.replace(f"can read: {len(rows) - unread:,} of {len(rows):,}", "")
    assert not re.search(r"\d", rest), rest
    for theme in findings.to_fix:
        assert -theme.share.value <= theme.cost.low <= theme.cost.high <= theme.share.value + 1e-8
    return " ".join(report["answer"])


def check_at_random(folder, dated_by, columns, count):
    views, said = LiveViews(), []
    with reading_workspace(folder) as workspace:
        everything = rows_of(ReportReviews(workspace, Question()), dated_by)
        for question in random_questions(np.random.default_rng(0), everything, columns, count):
            reviews = ReportReviews(workspace, question)
            findings = compute_findings(reviews)
            said.append(check(reviews, findings, rows_of(reviews, dated_by)))
            assert as_plain_values(views.findings(workspace, question)) == as_plain_values(findings)
    return " ".join(said)


def test_on_an_export_with_every_kind_of_sentence(own):
    said = check_at_random(own, "date", ["airline", "version"], 16)
    kinds = ["got worse", "had a burst", "Earlier, it", "stands out", "that they share", "Complaints about", "Against"]
    assert [kind for kind in [*kinds, f"By {SOURCE}, “rival.csv”", "came with version"] if kind not in said] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", REAL)
def test_on_real_exports(name, tmp_path):
    pattern, dated_by, columns = REAL[name]
    if not (files := sorted(Path(os.environ.get("LIFESENT_MIRROR", tmp_path), "wide").glob(pattern))):
        pytest.skip("The corpus `wide` is not in LIFESENT_MIRROR.")
    for file in files:
        SentimentClassifier.load().add(file, to=tmp_path / "workspace")
    check_at_random(tmp_path / "workspace", dated_by, columns, 12)
