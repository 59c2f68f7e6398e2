"""Arrow's parser and Python's give the same rows."""

import csv
import io
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from lifesent.reading.formats import delimited, pieces

cells = st.text(' ab,;\t\n\r"é\0\ufeff', max_size=8)
whole_rows = st.tuples(cells, cells.map("Nice {}".format), st.sampled_from("15"))
odd_rows = st.sampled_from([(), ("", "", ""), ("id", "text", "rating"), ("7", "Nice but short")])


def read_both_ways(read, content):
    with patch.object(delimited, "find_pieces", return_value=None):
        slow = read(content)
    with patch.object(delimited, "ARROW_AFTER", 0), patch.object(pieces, "PIECE_BYTES", 50):
        return slow, read(content)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.lists(whole_rows | whole_rows | odd_rows, min_size=4, max_size=12),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_pieces_give_the_rows_of_the_whole(read, rows, separator, encoding, ends_in_newline):
    writer = csv.writer(buffer := io.StringIO(), delimiter=separator)
    writer.writerows([("id", "text", "rating"), *[("1", "A fine lamp", "5")] * 3, *rows])
    content = buffer.getvalue() if ends_in_newline else buffer.getvalue().removesuffix("\r\n")
    slow, fast = read_both_ways(read, content.encode(encoding))
    assert (fast.records, fast.layout) == (slow.records, slow.layout)


def test_arrow_parses_what_is_well_formed_and_leaves_damage_to_python(read):
    content = b"\xef\xbb\xbfid,text\n" + b'1,"A fine, ""small"" lamp"\n' * 9 + b"2,Cut \xe2\x80\n"
    parsed = []

    def parse(*arguments, **options):
        parsed.append(pieces.parse_columns(*arguments, **options))
        return parsed[-1]

    with patch.object(delimited, "parse_columns", parse):
        slow, fast = read_both_ways(read, content)
    assert fast.texts == slow.texts == ['A fine, "small" lamp'] * 9 + ["Cut \ufffd"]
    assert parsed[0] and parsed[-1] is None
