"""Dates, ratings and people are known by what their columns hold. The reviews are model-written."""

import json
from datetime import date
from itertools import product
from pathlib import Path

import openpyxl
import pytest

from lifesent.reading import ReadOptions, open_reviews
from support.command import write_csv

THINGS = ("kettle", "toaster", "blender", "lamp", "heater", "fan", "mixer", "radio", "iron", "clock")
GOOD = [f"{praise} I love this {thing}." for praise, thing in product(("Excellent.", "Perfect, superb."), THINGS)]
BAD = [f"{blame} This {thing} broke." for blame, thing in product(("Terrible.", "Awful, a waste of money."), THINGS)]
MARCH, OCTOBER = date(2023, 3, 14), date(2023, 10, 20)


def export(name, good, bad):
    """Twenty happy reviews and ten unhappy ones, whose cells in the named column take turns among those given."""
    rows = [(text, good[n % len(good)]) for n, text in enumerate(GOOD)]
    rows += [(text, bad[n % len(bad)]) for n, text in enumerate(BAD[:10])]
    return write_csv(Path("export.csv"), rows, ("text", name))


def dates_in(path, **options):
    with open_reviews(path, ReadOptions(**options), labels="optional") as file:
        return {record.date for record in file}, file.layout


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("Feedback Date", "2023-03-14", "2023-10-20"),
        ("Päivä", "2023-03-14T09:30:00Z", "2023-10-20T18:00:00Z"),
        ("Datum", "14. März 2023", "20. Oktober 2023"),
        ("publié", "14 mars 2023", "20 octobre 2023"),
        ("fecha", "14 de marzo de 2023", "20 de octubre de 2023"),
        ("date", "Tue Mar 14 2023 09:30:00 GMT+0200 (EET)", "Fri Oct 20 2023 09:30:00 GMT-0500 (CDT)"),
        ("created_utc", "1678786200", "1697794200"),
    ],
)
def test_a_column_of_dates_is_found_under_any_name_and_in_any_language(cli, name, first, second):
    found, layout = dates_in(export(name, [first], [second]))
    assert (found, layout.date_column) == ({MARCH, OCTOBER}, name)


def test_dates_are_found_without_a_header(cli):
    Path("export.csv").write_text(f'2023-03-14,"{GOOD[0]}"\n2023-10-20,"{BAD[0]}"\n' * 3, encoding="utf-8")
    assert dates_in("export.csv")[0] == {MARCH, OCTOBER}


def test_ages_count_back_from_the_day_of_the_export_and_are_said_to_be_rough(cli):
    found, layout = dates_in(export("when", ["3 days ago"], ["7 months ago"]), exported_on="2023-10-23")
    assert found == {OCTOBER, date(2023, 3, 23)}
    assert layout.dates_are_rough and "rough" in layout.warnings[0]


@pytest.mark.parametrize("name", ["Date of birth", "owned for"])
def test_other_dates_and_durations_do_not_date_a_review(cli, name):
    cells = ["1980-03-14", "1975-10-20"] if "birth" in name else ["2 months", "3 days"]
    assert dates_in(export(name, cells, cells))[0] == {None}


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("rating", ["5 sterren", "4 sterren"], ["1 ster", "2 sterren"]),
        ("rating", ["Score5", "Score4"], ["Score1", "Score2"]),
        ("How did we do?", ["Very satisfied", "Somewhat satisfied"], ["Not at all satisfied", "Dissatisfied"]),
        ("betyg", [5, 4], [1, 2]),
        ("shop_feeling", ["positive"], ["negative"]),
    ],
)
def test_a_rating_is_a_few_ordered_values_that_agree_with_the_text(cli, name, good, bad):
    found = cli("inspect", export(name, good, bad), "--json").json
    assert name in (found["rating_column"], found["label_column"])
    assert (found["positive"], found["negative"]) == (20, 10)


def test_votes_are_no_rating(cli):
    rows = [(text, 1 + n % 5) for n, text in enumerate(GOOD + BAD)]
    result = cli("report", write_csv(Path("posts.csv"), rows, ("text", "score")), "--json")
    assert (result.json["summary"]["judged_by"], result.json["summary"]["unhappy"]) == ("text", 20)
    assert "--rating-column score" in result.err


def test_a_scale_on_which_one_is_best_is_turned_round(cli):
    path = export("How satisfied are you?", [1, 2], [5, 4])
    found = cli("report", path, "--json")
    assert found.json["summary"]["unhappy"] == 10 and "1 is taken for the best" in found.err
    told = cli("report", path, "--json", "--scale", "5-1")
    assert told.json["summary"]["unhappy"] == 10 and "taken for the best" not in told.err
    assert cli("report", path, "--json", "--scale", "1-5").json["summary"]["unhappy"] == 20


def test_a_few_bad_cells_are_named_and_left_unrated_but_many_stop_the_report(cli):
    rows = [(GOOD[n % 20], 5) if n % 4 else (BAD[n % 20], 1) for n in range(300)]
    found = cli("report", write_csv(Path("few.csv"), [*rows, (GOOD[0], "Share")], ("text", "stars")), "--json")
    assert found.json["summary"]["judged_by_stars"] == 300 and "row 302" in found.err and "Share" not in found.err
    many = write_csv(Path("many.csv"), [*rows, *[(GOOD[0], "Share"), (GOOD[1], "Reply")] * 20], ("text", "stars"))
    assert "--unrated-label" in cli("report", many, status=1).err
    told = cli("inspect", many, "--json", "--unrated-label", "Share", "--unrated-label", "Reply").json
    assert told["unrated"] == 40


def test_tags_in_a_column_of_labels_give_way_to_the_stars(cli):
    rows = [(GOOD[0], "#speed", 5), (BAD[0], "#price", 1), (BAD[1], "#speed #price", 2)]
    result = cli("inspect", write_csv(Path("tags.csv"), rows, ("text", "label", "stars")), "--json")
    assert result.json["negative"] == 2 and "'label' is not used" in result.err


def test_prose_under_overall_is_part_of_the_review(cli):
    rows = [(GOOD[n], "It is light.", "Nothing.") for n in range(2)] + [(BAD[n], "", "") for n in range(2)]
    rows = cli("predict", write_csv(Path("software.csv"), rows, ("Overall", "Pros", "Cons"))).rows
    assert [row["sentiment"] for row in rows] == ["positive", "positive", "negative", "negative"]


def test_tickets_without_an_answer_are_in_no_share(cli):
    answers = [("Good", GOOD[0]), ("Bad", BAD[0]), ("Offered", ""), ("Not Offered", "")]
    rows = [("My parcel is lost and I am angry", *answer) for answer in answers]
    path = write_csv(Path("tickets.csv"), rows, ("Subject", "Satisfaction Score", "Satisfaction Comment"))
    summary = cli("report", path, "--json").json["summary"]
    assert (summary["unhappy"], summary["reviews"]) == (1, 2)


def test_a_sites_own_notice_is_no_review(cli):
    notice = "The reservation was canceled 3 days before arrival. This is an automated posting."
    rows = cli("predict", write_csv(Path("stays.csv"), [(notice,), (GOOD[0],)], ("comments",))).rows
    assert [row["note"] for row in rows] == ["empty text", ""]


def test_the_overall_rating_wins_over_those_of_single_questions(cli):
    questions = [{"question": "Food", "rating": 3}, {"question": "Noise", "rating": 2}]
    places = [
        {"properties": {"five_star_rating_published": stars, "review_text_published": text, "questions": questions}}
        for stars, text in ((5, GOOD[0]), (1, BAD[0]))
    ]
    Path("places.json").write_text(json.dumps({"features": places}), encoding="utf-8")
    found = cli("inspect", "places.json", "--json").json
    assert (found["positive"], found["negative"]) == (1, 1)


def test_a_stores_lone_rating_of_two_is_stars(cli):
    feed = {"entry": {"im:rating": {"label": "2"}, "content": {"label": BAD[0]}}, "link": [{"rel": "a"}, {"rel": "b"}]}
    Path("feed.json").write_text(json.dumps({"feed": feed}), encoding="utf-8")
    found = cli("inspect", "feed.json", "--json").json
    assert (found["records"], found["negative"]) == (1, 1)


def test_cells_that_hold_whole_records_are_not_read_as_text(cli):
    rows = [(n, str({"stars": 5, "answers": {"love": text}})) for n, text in enumerate(GOOD)]
    assert "whole records" in cli("inspect", write_csv(Path("api.csv"), rows, ("id", "attributes")), status=1).err


def test_a_name_that_few_values_share_is_a_group_and_any_other_is_a_person(cli):
    hotels = export("name", ["Sea View", "Old Mill"], ["The Depot"])
    assert len(cli("report", hotels, "--by", "name", "--json").json["groups"]) == 3
    guests = export("name", [f"Guest {n}" for n in range(20)], [f"Visitor {n}" for n in range(10)])
    assert "people" in cli("report", guests, "--by", "name", status=1).err


def test_only_columns_that_are_known_to_be_safe_reach_the_workbook(cli):
    rows = [
        (f"{text} Awful lid, ring +44 20 7946 0{n:03}.", f"secret-{n}", f"secret-{n}x", "NZ")
        for n, text in enumerate(BAD)
    ]
    path = write_csv(Path("export.csv"), rows, ("text", "Etunimi", "Badge", "country"))
    cli("report", path, "-o", "out.xlsx", "--topics", "lid")
    sheets = {sheet.title.lower(): str(list(sheet.values)) for sheet in openpyxl.load_workbook("out.xlsx")}
    assert "NZ" in sheets["rows"] and not any("secret" in cells for cells in sheets.values())
    assert "Awful lid" in sheets["quotes"] and "7946" not in sheets["quotes"]
