from datetime import date, datetime

import pytest

from lifesent.reading.columns.dates import read_date


def test_a_label_wins_where_it_is_filled_in(read):
    records = read("text,stars,label\nFine,5,\nPoor,4,negative\nHm,,positive\nNo word,,\n").records
    assert [(record.status, record.rating, record.labelled_by) for record in records] == [
        ("positive", 5, "stars"),
        ("negative", 4, "label"),
        ("positive", None, "label"),
        ("unrated", None, None),
    ]


SPELLINGS = ["2018-07-01", "1-Jul-18", "July 1, 2018", "07 1, 2018", "1.7.2018", "2018/7/1 9:05 PM", "2018年7月1日"]
SPELLINGS += ["2018-07-01T23:30:00-07:00", "Reviewed in India on 1 July 2018", "Sun Jul 01 10:00:00 +0000 2018"]


@pytest.mark.parametrize("cell", [*SPELLINGS, 43282, "43282.75", 1530403200, "1530403200000", datetime(2018, 7, 1, 9)])
def test_date_spellings(cell):
    assert read_date(cell) == date(2018, 7, 1)


@pytest.mark.parametrize("cell", ["", None, "May", "2018", "3 months ago", "01/02/2018", "2018-13-45", "9" * 50])
def test_what_is_no_certain_date(cell):
    assert read_date(cell) is None


@pytest.mark.parametrize("cell", ["12 janvier 2018", "3. Juli 2018", "le 1er août 2018", "5 de julio de 2018"])
def test_a_day_beside_a_foreign_month_is_not_taken_for_the_month(cell):
    assert read_date(cell) is None


@pytest.mark.parametrize("cell", ["July 2018", "Date of stay: July 2018", "2018-07", "07/2018", "2018年7月"])
def test_a_month_without_a_day(cell):
    assert read_date(cell) == date(2018, 7, 1)


def test_a_column_of_dates_that_lost_their_format(read):
    assert read("text,date\nFine,43282\n").records[0].date == date(2018, 7, 1)


@pytest.mark.parametrize(
    ("last", "first"), [("13/02/18", date(2018, 2, 1)), ("2/13/2018", date(2018, 1, 2)), ("", None)]
)
def test_the_whole_column_settles_whether_the_day_comes_first(read, last, first):
    file = read("text,Review Date\n" + "Fine,01/02/2018\n" * 1100 + f"Poor,{last}\n")
    assert (file.layout.date_column, file.records[0].date) == ("Review Date", first)
