"""`lifesent report`, `predict --topics` and the same in Python."""

import csv
import json
from collections import Counter
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lifesent import LifesentError, SentimentClassifier
from lifesent.methods.majority import Majority
from support.command import finish, start, write_csv
from support.example_export import COMPLAINTS, write_example_export
from support.markup import words_of

GOOD, BAD = "Excellent, I love it.", "Terrible, a waste of money."
FOREIGN = "Barangnya rusak dan pengirimannya sangat lambat sekali"

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    return write_example_export(tmp_path_factory.mktemp("export") / "reviews.csv", monthly=250)


@pytest.fixture(scope="module")
def model():
    return SentimentClassifier.load()


@pytest.fixture(scope="module")
def report(model, export):
    return model.report(export)


@pytest.fixture(scope="module")
def table(export):
    return pd.read_csv(export)


def sizes(found, kind="complaint"):
    return {topic["topic"]: topic["reviews"] for topic in found["topics"] if topic["kind"] == kind}


def test_the_shares_are_those_of_the_stars(report, table):
    unhappy = table["stars"] <= 2
    assert report.answer[0].startswith(f"{unhappy.sum()} of 3,000 reviews are unhappy, going by their stars")
    assert report.groups.set_index("group")["unhappy"].to_dict() == unhappy.groupby(table["app"]).sum().to_dict()
    monthly = report.trends.query("kind == 'unhappy'").set_index("period")["count"]
    assert monthly.to_dict() == unhappy.groupby(table["date"].str[:7]).sum().to_dict()
    assert "By app, “Basket for Android” stands out" in report.answer[-1]


def test_the_planted_topics_and_their_change_are_found(report, table):
    found = sizes(report.to_json())
    for word, sentences in COMPLAINTS.items():
        written = sum(any(sentence in review for sentence in sentences) for review in table["review"])
        largest = max(size for name, size in found.items() if word in name)
        # The four complaints of delivery are four issues.
        assert written / (4 if word == "delivery" else 2) <= largest <= written, word
    (login,) = (name for name in found if "login" in name)
    changes = report.changes.query("kind == 'complaint'").set_index("topic")["began"]
    assert changes[login] == "2025-09"
    assert not [name for name in changes.index if name != login and any(word in name for word in COMPLAINTS)]
    assert any(f"“{login}” rose" in sentence and "(September " in sentence for sentence in report.answer)


def test_each_quote_is_in_the_row_that_it_names(report, table):
    assert len(report.quotes) > 15
    for quote in report.quotes.itertuples():
        row = table.iloc[quote.row - 2]
        assert quote.quote.strip("… ") in row["review"]
        assert (str(quote.date), quote.product) == (row["date"], row["app"])


def test_another_process_gives_the_same_report_as_python(report, export, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    assert finish(start("report", export, "--json")).json == report.to_json()


def test_the_rows_join_to_a_frame_and_give_the_counts_again(model, table):
    frame = table.iloc[:400].set_index("reviewer name")
    found = model.report(frame)
    assert found.rows.index.equals(frame.index)
    assert (found.rows["counted_as"] == "unhappy").tolist() == (frame["stars"] <= 2).tolist()
    assert sizes(found.to_json()).items() <= Counter(found.rows["complaints"].str.split("; ").explode()).items()


def test_one_review_can_praise_one_thing_and_fault_another(model):
    reviews = [{"text": "The food was wonderful, but the service was terrible and rude.", "stars": 3}]
    found = model.report(reviews, topics=["food", "service", "parking"])
    assert found.rows[["praise", "complaints"]].to_numpy().tolist() == [["food", "service"]]
    assert "No review complains of or praises “parking”." in found.notes


def test_kept_topics_count_the_same_and_label_rows(cli, table):
    table.iloc[:500].to_csv("may.csv", index=False)
    found = cli("report", "may.csv", "--save-topics", "topics.txt", "--json").json
    assert sizes(found).items() <= sizes(cli("report", "may.csv", "--topics", "topics.txt", "--json").json).items()
    assert cli("predict", "may.csv", "--topics").rows == cli("predict", "may.csv", "--topics", "topics.txt").rows
    june = write_csv(Path("june.csv"), [("No refund was paid.", 1), ("A Tuesday.", 2), ("", 3)], ("text", "topic"))
    refund, *others = (row["lifesent_topic"] for row in cli("predict", june, "--topics", "topics.txt").rows)
    assert "refund" in refund and others == ["", ""]


def test_rows_that_cannot_be_judged_are_never_happy(cli):
    rows = [(GOOD, ""), (BAD, ""), ("", 5), ("N/A", 1), (FOREIGN, ""), (FOREIGN, 1), (BAD, 5)]
    file = write_csv(Path("in.csv"), rows, ("review", "stars"))
    kinds = ("rows", "unhappy", "happy", "empty_text", "unreadable", "judged_by")
    by_stars = cli("report", file, "--json")
    assert [by_stars.json["summary"][kind] for kind in kinds] == [7, 2, 2, 2, 1, "stars"]
    assert "cannot read 20%" in by_stars.err
    by_text = cli("report", file, "--json", "--judge-by", "text").json
    assert [by_text["summary"][kind] for kind in kinds] == [7, 2, 1, 2, 2, "text"]
    assert [(quote["kind"], quote["row"]) for quote in by_text["quotes"]] == [("unhappy text, happy stars", 8)]


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        ([GOOD, GOOD, GOOD, BAD, "Awful junk."], "2 of 5 reviews are unhappy, going by their text: 40% (likely 12% to"),
        ([GOOD] * 40, "None of the 40 reviews is unhappy"),
        (["N/A", FOREIGN], "No review can be judged"),
    ],
)
def test_a_thin_file_gets_an_honest_short_report(cli, texts, said):
    file = write_csv(Path("in.csv"), [(text,) for text in texts], ("review",))
    shown = cli("report", file).out
    assert shown.startswith(said) and "complain most" not in shown and "No column of dates" in shown
    cli("report", file, "-o", "out.xlsx")
    cli("report", file, "-o", "out.html")
    page = Path("out.html").read_text(encoding="utf-8")
    assert said in words_of(page) and "<polyline" not in page


@pytest.mark.parametrize(
    ("dates", "flags"),
    [
        (("2-Jun-18", "1-Jul-18"), ()),
        (("Reviewed on June 2, 2018", "1530446400"), ()),
        (("02/06/2018", "13/07/2018"), ()),
        (("02/06/2018", "01/07/2018"), ("--day-first",)),
        (("06/02/2018", "07/01/2018"), ("--no-day-first",)),
    ],
)
def test_dates_are_read_as_exports_spell_them(cli, dates, flags):
    file = write_csv(Path("in.csv"), [*zip((GOOD, BAD), dates, strict=True), (GOOD, "soon")], ("review", "when"))
    found = cli("report", file, "--date-column", "when", "--period", "month", "--json", *flags).json
    assert [(row["period"], row["count"]) for row in found["trends"]] == [("2018-06", 0), ("2018-07", 1)]
    assert found["summary"]["undated"] == 1


def test_an_unclear_order_of_day_and_month_stops_with_the_flag(cli):
    file = write_csv(Path("in.csv"), [(GOOD, ""), (GOOD, "02/06/2018"), (BAD, "01/07/2018")], ("review", "date"))
    message = cli("report", file, status=1).err
    assert "in.csv: row 3: '02/06/2018'" in message and "`--day-first`" in message
    assert "2018-06" in cli("predict", file, "--by", "date", "--day-first").out


def test_the_workbook_holds_no_formula_and_no_person(cli):
    rows = [(f"=1+{n} The battery is terrible.", "=HYPERLINK(1)", "Ann Lee", f"2024-0{n}-01") for n in (1, 2, 3)]
    file = write_csv(Path("in.csv"), rows, ("review", "product", "author", "date"))
    assert "leaves out 'author'" in cli("report", file, "--by", "product", "-o", "out.xlsx").err
    book = openpyxl.load_workbook("out.xlsx")
    assert book.sheetnames == ["summary", "groups", "topics", "quotes", "trends", "subjects", "group_topics", "rows"]
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert all(cell.data_type != "f" and cell.value != "Ann Lee" for cell in cells)
    header, first = list(book["rows"].values)[:2]
    assert (
        dict(zip(header, first, strict=True)).items()
        >= {"complaints": "battery is terrible", "review": rows[0][0]}.items()
    )


def test_the_page_keeps_text_as_text_and_people_out(cli):
    text = "The battery is terrible <script>alert(1)</script> \u202e mail ann@example.com or +44 20 7946 0958"
    rows = [(f"{text} x{n}", f"<img src={n % 2}>", "Ann Lee") for n in range(4)]
    file = write_csv(Path("<b>.csv"), rows, ("review", "product", "author"))
    cli("report", file.resolve(), "-o", "out.html", "--topics", "<i>battery: battery")
    page = Path("out.html").read_text(encoding="utf-8")
    assert all(shown in page for shown in ("&lt;script&gt;", "&lt;img", "&lt;i&gt;battery", "&lt;b&gt;.csv"))
    assert not [
        one for one in ("<script>", "<img", "<i>", "\u202e", "Ann", "ann@", "7946", str(Path.cwd())) if one in page
    ]
    assert "people's names" in cli("report", file, "--by", "author", status=1).err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("-o", "in.csv"), "would replace"),
        (("--save-topics", "in.csv"), "would replace"),
        (("--topics", "topics.json", "-o", "topics.json"), "not a list of topics"),
        (("-o", "out.pdf"), ".html, .xlsx or .json"),
        (("-o", "out", "--save-topics", "out"), "another name"),
        (("--by", "prodct"), "Did you mean product?"),
        (("--by", "review"), "the reviews themselves"),
    ],
)
def test_a_mistake_gets_its_remedy_and_harms_nothing(cli, flags, message):
    before = write_csv(Path("in.csv"), [(GOOD, "pan")], ("review", "product")).read_bytes()
    Path("topics.json").write_text(json.dumps({"topics": []}))
    assert message in cli("report", "in.csv", *flags, status=1).err
    assert Path("in.csv").read_bytes() == before


def test_python_names_its_own_arguments(model):
    with pytest.raises(LifesentError, match=r"'monthly' is unknown\. Did you mean month\? Check `period`"):
        model.report([GOOD], period="monthly")


def test_a_model_with_three_classes_counts_neutral_apart(cli, monkeypatch):
    answers = {"Awful thing": (0.8, 0.1, 0.1), "Some thing": (0.1, 0.7, 0.2), "Lovely thing": (0.1, 0.1, 0.8)}
    monkeypatch.setattr(Majority, "classes", ("negative", "neutral", "positive"))
    monkeypatch.setattr(Majority, "class_probabilities", lambda _, some: np.array([answers[r.text] for r in some]))
    Majority(Majority.Settings()).save(Path("model"))
    file = write_csv(Path("in.csv"), zip(answers, (1, 5, 5), strict=True), ("text", "stars"))
    flags = ("--model", "model", "--judge-by", "text", "--topics", "thing", "-o", "out.html", "--json")
    found = cli("report", file, *flags).json
    assert [found["summary"][kind] for kind in ("unhappy", "neutral", "happy")] == [1, 1, 1]
    assert found["agreement"][2] == {"stars": "happy", "unhappy_text": 0, "neutral_text": 1, "happy_text": 1}
    assert "Text neutral" in Path("out.html").read_text(encoding="utf-8")


def test_real_exports_give_the_counts_of_their_stars(cli, shared):
    folder = shared / "review-files"
    entries = csv.DictReader((folder / "INDEX.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t")
    for entry in (one for one in entries if one["file"].startswith(("google_play", "amazon_us", "chnsenti"))):
        summary = cli("report", folder / entry["file"], "-o", "out.html", "--json").json["summary"]
        assert (summary["rows"], summary["unhappy"]) == (int(entry["records"]), int(entry["negative"]))
