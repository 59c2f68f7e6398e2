"""Input at the limits costs little. Work and memory are counted, since timings vary."""

import io
import sys
import tracemalloc
import zipfile

import openpyxl
import pytest

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.table import column_names


def lines_run(work):
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(earlier)
    return count


def test_equal_headers_take_work_in_proportion():
    assert column_names(["a", "a", "a_2", "a", ""]) == ["a", "a_3", "a_2", "a_4", "column_5"]
    assert lines_run(lambda: column_names(["a"] * 1000)) < 11 * lines_run(lambda: column_names(["a"] * 100))


@pytest.mark.parametrize("part", ["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"])
def test_a_huge_cell_is_refused_before_it_is_held(read, part):
    openpyxl.Workbook().save(plain := io.BytesIO())
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        for name in set(source.namelist()) - {part}:
            book.writestr(name, source.read(name))
        book.writestr(part, b"<t>" + b"a" * (limits.RECORD_SIZE + limits.MB) + b"</t>", compresslevel=1)
    tracemalloc.start()
    try:
        with pytest.raises(LifesentError, match=r"a cell .* is longer than 16 MB"):
            read(packed.getvalue())
        assert tracemalloc.get_traced_memory()[1] < limits.RECORD_SIZE / 4
    finally:
        tracemalloc.stop()
