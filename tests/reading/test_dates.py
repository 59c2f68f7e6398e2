"""A column of dates is read rightly as a whole, or refused by cause."""

import io
from datetime import date, datetime, timedelta

import openpyxl
import pytest

from lifesent.errors import LifesentError
from lifesent.reading import ReadOptions, open_reviews

SPRING = [date(2024, 3, 1) + timedelta(3 * n) for n in range(30)]
FRENCH = {3: "mars", 4: "avril", 5: "mai"}


def table(cells, name="date"):
    return f"text\t{name}\n" + "".join(f"A fine lamp, number {n}\t{cell}\n" for n, cell in enumerate(cells))


def dates(file):
    return [record.date for record in file.records]


def workbook(cells):
    book = openpyxl.Workbook()
    for row in [("text", "date"), *(("A fine lamp", cell) for cell in cells)]:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("save", [workbook, table])
def test_dates_that_a_spreadsheet_swapped_are_put_back(read, save):
    cells = [f"{day:%d/%m/%Y}" if day.day > 12 else datetime(day.year, day.day, day.month) for day in SPRING]
    assert dates(read(save(cells))) == SPRING


def test_two_spellings_that_agree_are_left_alone(read):
    cells = [f"{day:%d/%m/%Y}" if day.day > 12 else datetime(day.year, day.month, day.day) for day in SPRING]
    assert dates(read(workbook(cells))) == SPRING


@pytest.mark.parametrize(
    ("cells", "day_first", "message"),
    [
        (
            ["02/03/2024", "14/03/2024", "05/14/2024"],
            None,
            "contradict each other. The day is first at row 3: '14/03/2024'",
        ),
        (["02/03/2024", "14/03/2024", "05/14/2024"], True, "month at row 4: '05/14/2024'"),
        (["02.03.2024", "14.03.2024", "05.14.2024"], None, "contradict each other"),
        (
            ["02/03/2024", "05/14/2024"],
            True,
            "row 3: '05/14/2024' in 'date' has the month first. Leave out `day_first`",
        ),
    ],
)
def test_an_order_that_is_contradicted_is_refused(tmp_path, cells, day_first, message):
    (path := tmp_path / "reviews.tsv").write_text(table(cells))
    file = open_reviews(path, ReadOptions(day_first=day_first), labels="optional")
    with file, pytest.raises(LifesentError, match=message):
        file.check_date_order()


def test_mixed_orders_are_read_where_no_cell_is_in_doubt(read):
    assert dates(read(table(["14/03/2024", "05/14/2024"]))) == [date(2024, 3, 14), date(2024, 5, 14)]
    assert dates(read(table(["05.14.2024", "06.01.2024"]))) == [date(2024, 5, 14), date(2024, 6, 1)]


@pytest.mark.parametrize("spelling", ["%Y-%m-%d 09:30", "%d/%m/%Y", "%Y/%m/%d", "%d.%m.%Y", "%Y년 %m월 %d일"])
def test_what_follows_a_date_does_not_hide_it(read, spelling):
    ending = "" if "년" in spelling else " | Size: 12, colour 7" * 5
    assert dates(read(table([f"{day:{spelling}}{ending}" for day in SPRING], "info"))) == SPRING


def test_a_column_is_found_though_its_recent_dates_lack_a_year(read):
    cells = [f"{day.day} {FRENCH[day.month]}" + (" 2024" if day < SPRING[16] else "") for day in SPRING]
    assert dates(read(table(cells, "Quand"))) == SPRING[:16] + [None] * 14


def test_bad_cells_do_not_cost_the_good_ones_after_them(read):
    bad = [f"see note {letter}" for letter in "abcdefghijklmnopqrstuvwxy"]
    cells = bad + [f"{day.day} {FRENCH[day.month]} 2024" for day in SPRING]
    assert dates(read(table(cells), date_column="date")) == [None] * len(bad) + SPRING
