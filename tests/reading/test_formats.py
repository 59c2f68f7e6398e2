import bz2
import gzip
import io
import json
import lzma
import subprocess
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lifesent.errors import LifesentError
from lifesent.reading import limits

GOOD, BAD = "Boils fast, café style", "The lid broke"
PAIRS = [(GOOD, "positive"), (BAD, "negative")]
ROWS = [{"text": GOOD, "rating": 5}, {"text": BAD, "rating": 1}]
CSV = f'text,rating\n"{GOOD}",5\n{BAD},1\n'


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def blitzer(text, rating):
    tags = [("id", "a"), ("id", "b"), ("rating", rating), ("title", "Q & A"), ("review_text", text)]
    return "<review>\n" + "".join(f"<{tag}>\n{value}\n</{tag}>\n" for tag, value in tags) + "</review>\n"


SHEET = [["Spring export"], [], ["text", "rating"], [GOOD, 5], [], [BAD, 1]]
SAMPLES = [
    ("csv", CSV),
    ("csv", f"Export;\n;\nReview Text;Star Rating\n{GOOD};5,0\n;\n{BAD};1,0\n"),
    ("csv", f"sep=|\r\ntext|label\r\n{GOOD}|good\r\n{BAD}|bad\r\n"),
    ("csv", f'"{GOOD}",1\n{BAD},0\n'),
    ("csv", f'0,1\n"{GOOD}",1\n{BAD},0\n'),
    ("csv", f'text,rating\n"{GOOD}",5\ntext,rating\n{BAD},1\n'),
    ("csv", f'text,rating,reply\n"{GOOD}",5\n{BAD},1,We are sorry to hear that\n'),
    ("tsv", f"1\t{GOOD}\n-1\t{BAD}\n"),
    ("jsonl", "\n\n".join(map(json.dumps, ROWS))),
    ("jsonl", "\n".join(map(repr, ROWS))),
    ("jsonl", "\n".join(json.dumps({"review": row, "reply": {"text": "Thank you for that"}}) for row in ROWS)),
    ("json", json.dumps(ROWS, indent=2)),
    ("json", "\n".join(json.dumps(row, indent=2) for row in ROWS)),
    ("json", json.dumps({"message": "ok", "links": [{"to": "x"}], "data": {"reviews": ROWS}})),
    ("json", json.dumps({"text": {"0": GOOD, "1": BAD}, "rating": {"0": 5, "1": 1}})),
    ("json", json.dumps({"text": [GOOD, BAD], "rating": [5, 1]})),
    ("json", json.dumps({"columns": ["text", "rating"], "data": [[GOOD, 5], [BAD, 1]]})),
    ("fasttext", f"__label__pos Five Stars: {GOOD}\n__label__neg {BAD}\n"),
    ("snap", f"review/score: 5.0\nreview/text: {GOOD}\n\nreview/score: 1.0\nreview/text: {BAD}\n"),
    ("blitzer", blitzer(GOOD, 5.0) + blitzer(BAD, 1.0)),
    ("xlsx", workbook(About=[["Made in May"]], Data=SHEET)),
    ("parquet", parquet(ROWS)),
]


@pytest.mark.parametrize(("format", "content"), SAMPLES, ids=[format for format, _ in SAMPLES])
def test_a_format_is_known_by_content_whether_packed_or_not(read, format, content):
    data = content.encode() if isinstance(content, str) else content
    packings = {None: data, "gzip": gzip.compress(data), "bz2": bz2.compress(data), "xz": lzma.compress(data, preset=0)}
    for compression, packed in packings.items():
        file = read(packed, name="reviews.gz")
        assert (file.pairs, file.layout.format, file.layout.compression) == (PAIRS, format, compression)
    file = read(zipped({"export": data, "__MACOSX/._export": b"\0"}))
    assert (file.pairs, file.layout.compression) == (PAIRS, "zip")


@pytest.mark.parametrize("header", ["", "review\n"])
def test_plain_lines_keep_their_commas_and_quotes(read, header):
    lines = ['"Best ever, really', "Bad, slow\x85and loud", 'Fine, if you like 5" screens']
    assert [text for text, _ in read(header + "\n".join(lines)).pairs] == lines


def test_a_leading_quote_does_not_swallow_tsv_rows(read):
    for last in ('Fine 5" screen', 'Fine 5"'):
        file = read(f'"Best ever\t1\nAwful\t0\n{last}\t1\n')
        assert file.pairs == [('"Best ever', "positive"), ("Awful", "negative"), (last, "positive")]
        assert file.layout.dialect["quoting"] == "none"
    assert read('"Best\never"\t1\n"A ""5"" it is not"\t0\n').pairs[1] == ('A "5" it is not', "negative")
    late = "Fine\t1\n" * 50_000 + '"Best\t1\nAwful\t0\n'
    assert read(late).pairs[-2:] == [('"Best', "positive"), ("Awful", "negative")]


def test_an_unfamiliar_header_is_told_from_an_unrated_review(read):
    body = "It fell apart at once\t0\nA fine little lamp\t1\n"
    assert read(f"Fine\tn/a\n{body}").pairs[0] == ("Fine", "unrated")
    assert read(f"Mening\tOordeel\n{body}").columns == ["Mening", "Oordeel"]


def test_quotes_escaped_by_backslashes(read):
    assert read('text,rating\n"A \\"gem\\", truly",5\n').pairs == [('A "gem", truly', "positive")]


def test_a_record_without_text_is_kept_and_its_title_is_not_used(read):
    good = json.dumps({"overall": 1.0, "reviewText": BAD, "summary": "One Star"})
    file = read(f'{good}\n{{"overall": 5.0, "summary": "Five Stars"}}\n{good}\n')
    assert file.pairs == [(BAD, "negative"), ("", "positive"), (BAD, "negative")]


def test_keys_that_first_appear_late_are_found(read):
    file = read('{"text": "Fine"}\n' * 1500 + '{"text": "Good", "rating": 4, "vote": "02"}\n')
    assert file.columns == ["text", "rating", "vote"]
    assert file.pairs[-1] == ("Good", "positive")


def test_fields_lose_nothing(read):
    file = read("id,text,,id,rating\n" + "007,Fine,x,08,5\n" * 9 + "\n009,Good, cheap,x,1,4\nof a torn row,2\n")
    assert file.columns == ["id", "text", "column_3", "id_2", "rating", "column_6"]
    assert list(file.records[0].fields.values()) == ["007", "Fine", "x", "08", "5"]
    assert list(file.records[9].fields.values()) == ["009", "Good", " cheap", "x", "1", "4"]
    assert file.records[9][:4] == (12, "Good, cheap", None, "unrated")
    assert file.pairs[10] == ("of a torn row", "unrated")


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    assert [record.row for record in read(workbook(Data=SHEET)).records] == [4, 6]
    assert [record.row for record in read('text,rating\n"Two\nlines",5\n\nBad,1\n').records] == [2, 4]
    assert [record.row for record in read("sep=;\ntext;rating\nFine;5\n").records] == [2]


def test_a_folder_per_class(read):
    files = {
        "neg/1.txt": "房间很脏，不好".encode("gbk")[:-1],
        "pos/10.txt": "很好",
        "pos/2.txt": "服务不错".encode("gbk"),
    }
    files |= {"unsup/0.txt": "Hm", "urls_pos.txt": "x", "pos/.DS_Store": b"\0"}
    expected = [("房间很脏，不\ufffd", "negative"), ("服务不错", "positive"), ("很好", "positive"), ("Hm", "unrated")]
    assert read(files).pairs == read(zipped(files)).pairs == expected


def test_folders_and_files_name_domains(read):
    nested = read({f"{domain}/train/pos/1.txt": GOOD for domain in ("dvd", "toys")})
    assert [record.domain for record in nested.records] == ["dvd", "toys"]
    assert [record.domain for record in read({"dvd.csv": CSV, "toys.csv": CSV}).records] == ["dvd"] * 2 + ["toys"] * 2
    assert read({"a.pos": f"{GOOD}\n", "b.neg": f"{BAD}\n"}).pairs == PAIRS
    assert read({"positive.review": blitzer(GOOD, 5), "all.review": blitzer(GOOD, 5)}).pairs == PAIRS[:1]


REFUSALS = [
    ("", "no reviews"),
    (gzip.compress(CSV.encode())[:-12], "cannot be unpacked"),
    (parquet(ROWS)[:-9], "not readable Parquet"),
    (zipped({"xl/workbook.xml": "<"}), "workbook is damaged"),
    (bytes(range(256)) * 4, "`encoding`"),
    ('// exported in May\n{"text": "Fine", "rating": 5}\n', "lines above it"),
    ("Works well, no fuss\t#DIV/0!\n" + "Poor\t0\nFine\t1\n" * 3, "row 1: '#DIV/0!'"),
    ("<!DOCTYPE html><p>Not found", "web page"),
    ('{"text": "Fine"}\n{"text": "Cut sh\n', "line 2 is not valid JSON"),
    ('[{"text": "Fine"},\n{"text": "Poor"}', "line 2: not valid JSON"),
    ('text,rating\n"Fine, thanks",5\n"Open,1\nHidden,2\n"Good, too",4\n', "row 3: a quote"),
    ("text,rating\nGood, cheap,5\nBad, slow,1\nFine,4\n", "2 of 3 rows do not line up"),
    (blitzer(GOOD, 5)[:-12], "line 1: .* never closed"),
    (workbook(May=SHEET, June=SHEET), "`sheet`"),
    (json.dumps({"old": ROWS, "new": ROWS}), "`records_key`"),
    ({"a.csv": CSV, "b.csv": "review,stars\nFine,5\n"}, "differ in format or columns"),
    ("text,rating\n" + "a" * (limits.REVIEW_CHARACTERS + 1) + ",5\n", "row 2: the review has"),
    (gzip.compress(b"a" * (limits.RECORD_SIZE + limits.MB), 1), "longer than 16 MB"),
    ('{"text": "a"}\n{"text": "a", "x": ' + "[" * 101 + "]" * 101 + "}\n", "line 2: values are nested"),
    ("[" * 100_000, "nested more than"),
]


@pytest.mark.parametrize(("content", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_a_refusal_names_the_file_and_the_cause(read, content, message):
    with pytest.raises(LifesentError, match=f"reviews: .*{message}"):
        read(content)


def test_options_settle_what_was_refused(read):
    assert read(workbook(May=[["text"], ["x"]], June=SHEET), sheet="June").pairs == PAIRS
    assert read(json.dumps({"old": ROWS[:1], "new": ROWS}), records_key="new").pairs == PAIRS
    assert read("text\nОчень хороший\n".encode("cp1251"), encoding="cp1251").pairs == [("Очень хороший", "unrated")]
    assert len(read("review\nFine\n", header=False).pairs) == 2


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a": data})])
def test_the_unpacked_size_is_bounded(read, pack):
    with pytest.raises(LifesentError, match=r"more than 1 MB.*max_unpacked_mb"):
        read(pack(b"Fine\n" * 300_000), max_unpacked_mb=1)


def test_standard_input_is_read_without_heavy_imports():
    script = (
        "import sys; from lifesent.reading import count_records, open_reviews\n"
        "with open_reviews('-') as file: print(len(list(file)), count_records(file)['positive'])\n"
        "print({'pandas', 'pyarrow', 'openpyxl'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], input=gzip.compress(CSV.encode()), capture_output=True)
    assert done.stdout.split() == [b"2", b"1", b"set()"], done.stderr
