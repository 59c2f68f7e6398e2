"""A source's next export is read as the last one was, and says which review each row is."""

import json
from datetime import date

import pytest

from lifesent.errors import LifesentError


def statuses(file):
    return [record.status for record in file.records]


@pytest.mark.parametrize("name", ["score", " Score", "rating"])
def test_a_bad_month_keeps_its_ten_points(read, name):
    may = read("text,score\nFine,9\nPoor,2\n", scale="1-10")
    june = read(f"text,{name}\nSo so,5\nPoor,4\n", after=may)
    assert (statuses(june), june.answers.scale) == (["neutral", "negative"], "1-10")


def test_values_off_the_recalled_scale_are_refused_until_another_is_given(read):
    may, june = read("text,rating\nFine,5\nPoor,1\n"), "text,rating\nFine,9\nPoor,4\n"
    with pytest.raises(LifesentError, match=r"not on the scale 1-5.*`scale`"):
        read(june, after=may)
    assert statuses(read(june, after=may, scale="1-10")) == ["positive", "negative"]


def test_a_recalled_scale_is_not_that_of_labels_or_of_another_column(read):
    may = read("text,label,rating\nFine,1,5\nPoor,0,2\n")
    assert statuses(read("text,label,rating\nFine,1,\n", after=may)) == ["positive"]
    ten = read("text,score,stars\nFine,9,4\n", rating_column="score", scale="1-10")
    assert statuses(read("text,score,stars\nFine,9,4\n", after=ten, rating_column="stars")) == ["positive"]


def test_the_label_that_was_settled_by_naming_the_other_is_recalled(read):
    may = read("text,label\nFine,2\nPoor,1\n", positive_label="2")
    assert statuses(read("text,label\nPoor,1\n", after=may)) == ["negative"]


def test_columns_keep_their_roles_beside_new_ones(read):
    may = read("when,note,mark\n2024-05-01,It works very well,5\n", rating_column="mark")
    june = read("date,When,text,Note,stars,MARK\n2020-01-01,2024-06-01,Other words,It broke,5,1\n", after=may)
    assert (june.pairs, june.records[0].date) == ([("It broke", "negative")], date(2024, 6, 1))


@pytest.mark.parametrize("given", [None, "body", ["title", "body"]])
def test_titles_are_read_as_they_were(read, given):
    content = "title,body\nUseless,It came in May\n"
    may = read(content, titles=True, text_column=given)
    assert read(content, titles=True, after=may).records == may.records
    assert "It came in May" in read(content.replace("body", "review"), titles=True, after=may).texts[0]


def test_the_day_order_is_recalled_only_where_the_dates_do_not_show_it(read):
    may = read("text,date\nFine,13/05/2024\n")
    assert read("text,date\nFine,02/06/2024\n", after=may).records[0].date == date(2024, 6, 2)
    changed = read("text,date\nFine,06/02/2024\nPoor,06/13/2024\n", after=may)
    assert (changed.records[0].date, changed.answers.day_first) == (date(2024, 6, 2), False)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-05-01T22:30:00Z",
        "2024-05-02 00:30:00+02:00",
        "2024-05-01 22:30:00 UTC",
        "May 1 2024 2:30 PM GMT-0800",
        "Wed May 01 22:30:00 +0000 2024",
        "2024-05-01 22:30",
        "1714602600",
        "1714602600000",
    ],
)
def test_a_time_of_day_is_an_instant(read, cell):
    assert [one.instant for one in read(f"text,date\nFine,{cell}\nPoor,2024-05-01\n").records] == [
        1714602600,
        None,
    ]


def test_an_age_or_a_month_is_a_range_of_days(read):
    cells = ["2 months ago", "vor 2 Monaten", "April 2024", "avril 2024", "2024-04-03"]
    *ranges, day = read("text,date\n" + "".join(f"Fine,{cell}\n" for cell in cells), exported_on="2024-06-17").records
    assert day.days is None
    for record in ranges:
        assert record.days[0] <= date(2024, 4, 1).toordinal() < date(2024, 4, 30).toordinal() <= record.days[1]
        assert record.days[1] - record.days[0] < 50


@pytest.mark.parametrize(
    ("name", "cells", "is_id"),
    [
        ("review_id", "123", True),
        ("review_id", ["N/A", "7", "7"], True),
        ("id", "123", False),
        ("Review Link", [f"https://example.com/r/{n}" for n in "abc"], True),
        ("url", ["https://example.com/lamp"] * 3, False),
    ],
)
def test_what_may_be_the_reviews_id(read, name, cells, is_id):
    rows = "".join(f"{cell},{text}\n" for cell, text in zip(cells, ["Fine", "Poor", "Dim"], strict=True))
    assert read(f"{name},text\n{rows}").layout.id_column == (name if is_id else None)


def test_the_columns_that_name_the_author(read):
    row = {"text": "Fine", "first_name": "A", "author": {"name": "A B"}, "reply": {"author": "Shop"}, "user_id": 3}
    assert read(json.dumps([row | {"product": {"name": "Lamp"}}])).authors == ["author.name", "first_name"]
