"""Files that are easily read wrongly without any sign of it. The reviews are model-written."""

import csv
import io
from math import nan

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lifesent.errors import LifesentError

ROWS = [
    ["name", "stars", "review"],
    ["Ann", "5", 'A "gem", truly'],
    ["Bo", "1", "Dim; loud\nand hot"],
    ["Cy", "4", "Good"],
]
PAIRS = [('A "gem", truly', "positive"), ("Dim; loud\nand hot", "negative"), ("Good", "positive")]


def saved(rows, **dialect):
    csv.writer(buffer := io.StringIO(), lineterminator="\n", **dialect).writerows(rows)
    return buffer.getvalue()


def opinion(texts):
    return np.array([0.95 if "love" in text else 0.05 if "hate" in text else nan for text in texts])


def rated(verbs_and_scores, name="rating"):
    return saved(
        [["text", name], *([f"I {verb} lamp {n}", score] for n, (verb, score) in enumerate(verbs_and_scores * 6))]
    )


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("padding", [[], [""]])
def test_rows_that_a_spreadsheet_wrapped_in_quotes(read, quoting, padding):
    opened = [line.split(";") + padding for line in saved(ROWS).splitlines()]
    assert read(saved(opened, delimiter=";", quoting=quoting)).pairs == PAIRS


def test_rows_that_are_not_split_are_refused(read):
    with pytest.raises(LifesentError, match="5 of 7 rows do not line up"):
        read("name,stars,review\n" + "Ann,5,Fine\n" * 2 + "Bo;1;Poor\n" * 5)
    book = openpyxl.Workbook()
    for line in ("name,stars,review", "Ann,5,Fine"):
        book.active.append([line])
    book.save(buffer := io.BytesIO())
    with pytest.raises(LifesentError, match="all its columns in one cell"):
        read(buffer.getvalue())


def test_a_lone_column_under_a_question(read):
    assert read("Anything to add?\nA fine lamp\nIs it meant to hum?\n", "a.csv").texts == [
        "A fine lamp",
        "Is it meant to hum?",
    ]


@pytest.mark.parametrize("last", ["Total,15,", "Mittelwert,3.75,", "Sum,15,\nMean,3.8,"])
def test_a_row_of_totals_is_no_rating(read, last):
    file = read(f"name,stars,review\nAnn,5,Fine\nBo,1,Poor\nCy,4,Good\nDi,5,Nice\n{last}\n")
    assert [record.rating for record in file.records if record.status != "unrated"] == [5, 1, 4, 5]
    assert "row 6, 'stars' holds its total or average" in file.layout.warnings[0]


def test_half_a_star_at_the_end_is_a_rating(read):
    assert read("stars,review\n5,Fine\n1,Poor\n4.5,Good\n").records[-1].rating == 4.5


def test_ten_points_with_nothing_above_five_are_told_from_stars_by_the_texts(read):
    bad_month = rated([("hate", 1), ("hate", 2), ("hate", 4), ("hate", 5)])
    stars = rated([("hate", 1), ("hate", 2), ("love", 4), ("love", 5)])
    with pytest.raises(LifesentError, match=r"nothing above 5.*unhappy") as refusal:
        read(bad_month, opinion=opinion)
    assert refusal.value.choices == ("1-5", "1-10")
    assert read(stars, opinion=opinion).layout.scale == "1-5"
    ten = read(bad_month, opinion=opinion, scale="1-10")
    assert read(bad_month, opinion=opinion, after=ten).pairs == ten.pairs
    with pytest.raises(LifesentError, match="may hold stars"):
        read(stars, opinion=opinion, after=ten)


@pytest.mark.parametrize(("scores", "is_rating"), [([5, 5, 4, 1], True), ([1, 2, 2, 3, 5], False)])
def test_beside_texts_that_cannot_be_read_stars_are_known_by_their_shape(read, scores, is_rating):
    file = read(rated([("먹었어요", score) for score in scores], "별점"), opinion=opinion)
    assert file.layout.rating_column == ("별점" if is_rating else None)


def test_no_warning_quotes_a_cell(read):
    rows = [[f"Lamp {n}", 1 + n % 5, "SECRET words", "SECRET 2 days ago" if n else "2 days ago"] for n in range(200)]
    file = read(saved([["text", "stars", "label", "date"], *rows, ["Fine", "SECRET", "", ""]]), date_column="date")
    assert {warning.code for warning in file.layout.warnings} == {"stray_ratings", "unfit_column", "rough_dates"}
    assert "SECRET" not in str([(warning, warning.options) for warning in file.layout.warnings])


@pytest.mark.parametrize("stored_as", ["strings", "categories", "nested categories"])
def test_a_repeated_parquet_cell_counts_each_time_towards_the_limit(read, stored_as):
    cells = pa.DictionaryArray.from_arrays([0] * 300, ["Fine " * 2000])
    nested = pa.ListArray.from_arrays(range(301), pa.StructArray.from_arrays([cells], ["text"]))
    column = {"strings": cells.dictionary_decode(), "categories": cells, "nested categories": nested}[stored_as]
    pq.write_table(pa.table({"review": column}), buffer := io.BytesIO())
    with pytest.raises(LifesentError, match="unpacks to more than 2 MB"):
        read(buffer.getvalue(), max_unpacked_mb=2)
    assert len(read(buffer.getvalue(), max_unpacked_mb=4).records) == 300


@pytest.mark.parametrize(
    ("content", "loss"),
    [
        (b"Spring export\n\ntext,stars\nFine,5\n", "rows above or below its header"),
        (b"Date,Why?\n,Open-Ended Response\n2024-05-01,It is fine\n", "rows above or below its header"),
        ("text\nIt isn’t good\n".encode() + b"Caf\xe9\n", "bytes that are not valid"),
    ],
)
def test_predict_does_not_replace_a_file_that_would_lose_something(cli, tmp_path, content, loss):
    (path := tmp_path / "reviews.csv").write_bytes(content)
    assert loss in cli("predict", path, "-o", path, status=1).err
    assert path.read_bytes() == content
