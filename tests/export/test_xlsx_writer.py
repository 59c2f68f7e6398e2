"""Excel counts a cell in UTF-16 units, of which an emoji has two."""

import io

import openpyxl
import pytest

from lifesent.errors import LifesentError
from lifesent.export.xlsx_writer import MAX_CHARACTERS, Worksheet, write_workbook

FITS = "😀" * (MAX_CHARACTERS // 2) + "a"


def written(text, **options):
    stream = io.BytesIO()
    write_workbook(stream, [Worksheet("reviews", [["text"], [text]])], **options)
    return openpyxl.load_workbook(stream)["reviews"]["A2"].value


def test_a_cell_of_exactly_the_limit_is_whole():
    assert written(FITS) == FITS


def test_one_unit_more_is_refused_or_cut():
    with pytest.raises(LifesentError, match="Row 2 has a cell of more than 32,767"):
        written(FITS + "a")
    cut = written(FITS + "a", cuts_long_cells=True)
    assert len(cut.encode("utf-16-le")) <= 2 * MAX_CHARACTERS and cut.endswith("[… cut, from 16,385 characters]")
