import csv
import io
import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from lifesent.errors import LifesentError
from lifesent.reading.cleaning import clean_text

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
texts = st.text(" abc,;|\t\n\"'\\é’", max_size=30).map("Nice {}".format)
reviews = st.lists(st.tuples(texts, st.integers(1, 5)), min_size=1, max_size=8)
STATUSES = [None, "negative", "negative", "neutral", "positive", "positive"]


@seeded
@given(
    reviews,
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["{}", "{}.0", "{},0"]),
    st.booleans(),
)
def test_a_table_reads_the_same_however_it_is_saved(read, rows, separator, newline, encoding, quoting, number, title):
    writer = csv.writer(buffer := io.StringIO(), delimiter=separator, lineterminator=newline, quoting=quoting)
    writer.writerows([["Spring export", "", ""], ["", "", ""]] if title else [])
    writer.writerow(["id", "Review", "Stars"])
    writer.writerows(["007", f"{text} café", number.format(stars)] for text, stars in rows)
    file = read(buffer.getvalue().encode(encoding))
    assert file.pairs == [(f"{text} café", STATUSES[stars]) for text, stars in rows]
    assert {record.fields["id"] for record in file.records} == {"007"}


@seeded
@given(st.lists(st.tuples(st.text(), st.integers(1, 5)), min_size=1, max_size=5), st.booleans(), st.booleans())
def test_json_keeps_any_text(read, rows, by_line, escaped):
    objects = [{"reviewText": text, "overall": stars} for text, stars in rows]
    lines = [json.dumps(item, ensure_ascii=escaped) for item in objects]
    file = read("\n".join(lines) if by_line else f"[{','.join(lines)}]")
    assert [record.fields for record in file.records] == objects
    assert file.pairs == [(clean_text(text), STATUSES[stars]) for text, stars in rows]


PIECES = ["text", "rating", ",", "\t", "\n", "\r", '"', "{", "}", "[", "]", ":", "5", " ", "é", "\0", '{"text":', "."]
PIECES += ["<review>\n", "<a>", "review/text: ", "__label__1", "PK\x03\x04", "PAR1\x15", "sep=;\n", "{'a':", "null"]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(["utf-8", "latin-1", "utf-16"]))
def test_any_file_is_read_in_order_or_refused_with_a_message(read, pieces, encoding):
    with suppress(LifesentError):
        rows = [record.row for record in read("".join(pieces).encode(encoding)).records]
        assert rows == sorted(set(rows))
