"""What undermines a sentence stands beside it, and the group table leads with what matters."""

import re

import openpyxl
import pytest

from lifesent import SentimentClassifier

GOOD, BAD = "Excellent, I love it.", "The battery is awful."
FOREIGN = "Barangnya rusak dan pengirimannya sangat lambat sekali"

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(scope="module")
def model():
    return SentimentClassifier.load()


def rated(unhappy, happy, **cells):
    return [{"text": BAD, "stars": 1, **cells}] * unhappy + [{"text": GOOD, "stars": 5, **cells}] * happy


def test_the_column_that_was_really_used_is_named(model):
    reviews = [
        row | {"sentiment": "negative" if row["stars"] == 1 or n % 9 == 0 else "positive"}
        for n, row in enumerate(rated(2, 8))
    ]
    report = model.report(reviews)
    assert report.answer[0].startswith("3 of 10 reviews are unhappy, going by their labels in “sentiment”")
    assert "The stars in “stars” are not used." in report.answer[0]
    assert "10 are judged by the labels in “sentiment”." in report.notes


def test_rows_that_repeat_an_id_count_once_and_are_still_listed(model):
    reviews = [row | {"review_id": f"r{n}"} for n, row in enumerate(rated(10, 30))]
    report = model.report(reviews + reviews[:5])
    assert [report.summary[key] for key in ("rows", "unhappy", "repeated_ids")] == [40, 10, 5]
    assert "repeating another row's id: 5 rows" in report.answer[0]
    assert report.rows["counted_as"].value_counts().to_dict() == {"happy": 30, "unhappy": 10, "repeated id": 5}


def test_an_id_that_many_reviews_share_drops_none(model):
    reviews = [{"id": f"order{n // 3}", "text": f"{BAD} Case {n}.", "stars": 1} for n in range(30)]
    assert model.report(reviews).summary["reviews"] == 30


def test_ratings_without_text_stand_beside_the_share(model):
    first = model.report(rated(20, 20) + rated(5, 55, text="")).answer[0]
    assert first.startswith("20 of 40") and "60 more ratings have no text: with them, 25 of all 100 (25%)" in first


def test_unreadable_reviews_stand_beside_the_share_and_the_topics(model):
    assert "leaves out 10 reviews (25%)" in model.report([GOOD] * 30 + [FOREIGN] * 10).answer[0]
    mostly_foreign = rated(4, 0) + rated(30, 0, text=FOREIGN)
    assert "In the reviews that the model cannot read" in model.report(mostly_foreign).answer[1]


def test_where_almost_nothing_can_be_read_there_is_no_share(model, tmp_path):
    reviews = [
        {"text": text, "product": "AB"[n % 2], "date": f"2024-0{1 + n % 3}-01"}
        for n, text in enumerate([BAD] * 4 + [FOREIGN] * 96)
    ]
    report = model.report(reviews, output=tmp_path / "out.html")
    assert report.answer == [
        "The model can read only 4 of 100 reviews without `--accurate`, which is too few to say how many are unhappy."
    ]
    assert (report.summary["percent"], report.summary["trend"]) == (None, "unknown")
    assert report.groups.empty and report.topics.empty and report.trends.empty
    assert "%" not in (tmp_path / "out.html").read_text(encoding="utf-8").partition("<body>")[2]


def test_dates_that_are_not_understood_stand_beside_the_trend(model):
    reviews = [row for when in ("2024-01-05", "2024-02-05", "see note") for row in rated(10, 30, when=when)]
    assert (
        "leaves out 40 of the 120 reviews, whose date in “when”" in model.report(reviews, date_column="when").answer[2]
    )
    assert "No date in “when” is understood" in model.report(reviews[80:], date_column="when").answer[2]


def test_spellings_of_one_group_are_merged(model):
    names = ["Big Café", "Big Café", "big  cafe\u0301 ", "ＢＩＧ CAFÉ", "Big Cafe"]
    reviews = [row for name in names for row in rated(1, 2, product=name)]
    assert model.report(reviews).groups[["group", "reviews"]].to_numpy().tolist() == [["Big Café", 12], ["Big Cafe", 3]]
    summed = model.summarise(reviews, by="product")["groups"]
    assert [(group["group"], group["reviews"]) for group in summed] == [("Big Cafe", 3), ("Big Café", 12)]


def test_a_small_group_that_stands_out_leads_the_table(model, tmp_path):
    reviews = [row for n in range(20) for row in rated(5, 45, product=f"Shop {n}")] + rated(24, 6, product="Quay")
    report = model.report(reviews, output=tmp_path / "out.html")
    assert report.groups.loc[0, ["group", "stands_out", "main_complaint"]].tolist() == [
        "Quay",
        "worse",
        "battery is awful",
    ]
    groups = (tmp_path / "out.html").read_text(encoding="utf-8").partition('id="groups"')[2]
    assert "Quay" in re.search("<tbody>.*?</td>", groups, re.DOTALL)[0]


def test_a_review_too_long_for_a_cell_is_cut_and_marked(model, tmp_path):
    model.report([GOOD, "Awful 😡. " * 4000], output=tmp_path / "out.xlsx")
    _, whole, cut = (row[-1] for row in openpyxl.load_workbook(tmp_path / "out.xlsx")["rows"].values)
    assert whole == GOOD and len(cut.encode("utf-16-le")) // 2 <= 32_767 and cut.endswith("characters]")


def test_explain_counts_a_phrase_in_every_negative_review(model):
    reviews = [f"{'Terrible' if n % 3 else 'Useless'}, number {n}." for n in range(900)]
    (found,) = model.explain_reviews(reviews)["complaints"]
    assert {one["phrase"]: one["reviews"] for one in found["phrases"]}.items() >= {
        "terrible": 600,
        "useless": 300,
    }.items()


@pytest.mark.parametrize("cells", [{}, {"stars": 2}])
@pytest.mark.parametrize(("foreign", "is_named"), [(4, False), (30, True), (95, True), (100, True)])
def test_where_many_cannot_be_read_the_first_sentence_names_the_remedy(model, cells, foreign, is_named):
    reviews = [{"text": text, **cells} for text in [FOREIGN] * foreign + [BAD] * (100 - foreign)]
    first_sentence = model.report(reviews).answer[0].split(". ")[0]
    assert ("`--accurate`" in first_sentence) == is_named
