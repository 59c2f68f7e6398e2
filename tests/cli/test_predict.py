import csv
import io
import json
import re
import sys
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesent.export.cells import for_csv
from lifesent.reading.reviews import open_reviews
from support.command import ROOT, starter_rows, write_csv

GOOD, BAD = "Excellent, I love it.", "Terrible, a waste of money."


def write_lines(records):
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return "in.jsonl"


def test_each_row_comes_back_in_order_with_its_columns_and_a_note(cli, tmp_path):
    rows = [
        ("007", GOOD, "?"),
        ("2", "", "11"),
        ("3", BAD, "x"),
        ("4", "Dieses Gerät funktioniert überhaupt nicht", ""),
    ]
    found = cli("predict", write_csv(tmp_path / "in.csv", rows, ("id", "text", "rating"))).rows
    assert [tuple(row.values())[:3] for row in found] == rows
    assert [row["sentiment"] for row in found[:3]] == ["positive", "", "negative"]
    assert [row["note"] for row in found] == ["", "empty text", "", "mostly unknown words"]


def test_order_holds_across_batches(cli, tmp_path):
    rows = [(number, BAD if number % 3 else GOOD) for number in range(2500)]
    found = cli("predict", write_csv(tmp_path / "in.csv", rows, ("n", "text"))).rows
    assert [(int(row["n"]), BAD if row["sentiment"] == "negative" else GOOD) for row in found] == rows


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.9])
def test_the_label_agrees_with_the_probability_shown(cli, threshold):
    rows = cli("predict", ROOT / "data/starter/reviews.csv", "--threshold", threshold).rows
    assert all((row["sentiment"] == "positive") == (float(row["p_positive"]) >= threshold) for row in rows)
    near = [row for row in rows if abs(float(row["p_positive"]) - threshold) < 0.05]
    assert {row["note"] for row in near} == {"unsure"}


def test_an_input_column_is_never_overwritten_even_in_place(cli, tmp_path):
    file = write_csv(tmp_path / "in.csv", [(GOOD, "mine", "keep")], ("text", "Sentiment", "note"))
    file.chmod(0o600)
    cli("predict", file, "-o", file)
    (row,) = cli("predict", file).rows
    assert (row["Sentiment"], row["note"]) == ("mine", "keep")
    assert row["lifesent_sentiment"] == row["lifesent_sentiment_2"] == "positive"
    assert file.stat().st_mode & 0o777 == 0o600


def test_the_input_is_not_replaced_where_that_would_lose_something(cli, cameras):
    assert "other rows" in cli("predict", cameras, "--to-label", 3, "-o", cameras, status=1).err
    cli("predict", cameras, "-o", "book.xlsx")
    assert "would lose" in cli("predict", "book.xlsx", "-o", "book.xlsx", status=1).err
    assert "would replace" in cli("explain", cameras, "-o", cameras, status=1).err


def test_a_record_without_text_is_kept_and_never_learned(cli):
    empty = {"overall": 5.0, "summary": "Five Stars"}
    file = write_lines([{"overall": 5.0, "reviewText": GOOD}, empty, {"overall": 1.0, "reviewText": BAD}])
    rows = [json.loads(line) for line in cli("predict", file, "--json").out.splitlines()]
    assert rows[1] == {**empty, "sentiment": None, "p_positive": None, "note": "empty text"}
    learned = cli("learn", file, "--model", "model", "--from-scratch", "--json").json
    assert (learned["new"], learned["skipped"]["empty"]) == (2, 1)
    assert {
        span["contribution"]
        for span in cli("explain", "Five star", "--model", "model", "--json").json["reviews"][0]["spans"]
    } == {0}


def test_standard_input_and_a_stray_quote(cli, monkeypatch):
    lines = b'"Best ever\t1\nAwful\t0\nFine 5" screen\t1\n'
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
    assert [row["column_1"] for row in cli("predict", "-").rows] == ['"Best ever', "Awful", 'Fine 5" screen']


def test_a_torn_row_keeps_its_extra_cells(cli):
    Path("in.csv").write_text("id,text\n" + "1,Great value\n" * 9 + "2,Awful,truly awful\n")
    assert {"Awful", "truly awful", "negative"} <= set(cli("predict", "in.csv").rows[-1].values())


@pytest.mark.parametrize(
    "saved",
    [
        {"encoding": "utf-8-sig"},
        {"encoding": "cp1252", "delimiter": ";"},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"quoting": csv.QUOTE_ALL, "lineterminator": "\n"},
        "xlsx",
    ],
)
def test_the_same_table_gives_the_same_predictions_however_it_was_saved(cli, tmp_path, saved):
    rows = [*starter_rows("cookware")[:20], ("Café crème; it’s “perfect”,\nand only €5", "positive")]
    expected = cli("predict", write_csv(tmp_path / "plain.csv", rows)).out
    if saved == "xlsx":
        book = openpyxl.Workbook()
        for row in [("text", "label"), *rows]:
            book.active.append(row)
        book.save("other")
    else:
        write_csv(tmp_path / "other", rows, **saved)
    assert cli("predict", "other").out == expected


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "  =1", "＝1", "'=1", "-1e3+cmd"])
def test_a_formula_in_csv_gets_an_apostrophe(cell):
    assert for_csv([cell]) == [f"'{cell}"]


@pytest.mark.parametrize("cell", [-1, -0.5, "-1", "+5", "-1,5", "-3e-2", "-20%", "-", "'tis good", "a=b"])
def test_numbers_and_plain_text_in_csv_stay_as_they_are(cell):
    assert for_csv([cell]) == [str(cell)]


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("'=-+@ \t1a.", max_size=6))
def test_the_documented_rule_undoes_the_apostrophe(cell):
    assert re.sub(r"^'(?='*([\t\r]|\s*[=+\-@]))", "", for_csv([cell])[0]) == cell


AWKWARD = [
    {"text": "=HYPERLINK(1) is bad", "=key": -1, "mixed": 1, "big": 2**70, "style": {"Size:": ["M", None]}},
    {"text": "Half \ud83d an emoji, \x1b[2J and _x0041_\x00", "mixed": "#N/A", "score2": 1.5},
    {"text": "Fine\u2028thanks", "score2": 2, "nan": float("nan")},
]


def test_json_output_holds_awkward_values_exactly(cli):
    cli("predict", write_lines(AWKWARD), "-o", "out.jsonl")
    cli("predict", "in.jsonl", "-o", "out.json")
    rows = [json.loads(line) for line in Path("out.jsonl").read_text(encoding="utf-8").splitlines()]
    assert rows == json.loads(Path("out.json").read_bytes())
    assert [dict(list(row.items())[:-3]) for row in rows] == [*AWKWARD[:2], {**AWKWARD[2], "nan": None}]


def test_csv_output_spells_out_awkward_values(cli):
    first, second, _ = cli("predict", write_lines(AWKWARD)).rows
    assert (first["text"], first["'=key"]) == ("'=HYPERLINK(1) is bad", "-1")
    assert json.loads(first["style"]) == AWKWARD[0]["style"]
    assert second["text"] == "Half \\ud83d an emoji, \x1b[2J and _x0041_\x00"


def test_a_workbook_has_no_formulas_and_reads_back(cli):
    cli("predict", write_lines(AWKWARD), "-o", "out.xlsx")
    assert {cell.data_type for row in openpyxl.load_workbook("out.xlsx").active for cell in row} == {"s", "n"}
    with open_reviews("out.xlsx", labels="ignored") as file:
        first, second, _ = (record.fields for record in file)
    assert (first["text"], first["=key"], first["big"]) == ("=HYPERLINK(1) is bad", -1, str(2**70))
    assert second["text"] == "Half \\ud83d an emoji, \x1b[2J and _x0041_\x00"


def test_a_cell_too_long_for_excel_stops_the_run_and_spares_the_old_file(cli, tmp_path):
    Path("out.xlsx").write_text("old")
    assert (
        "Row 3"
        in cli("predict", write_lines([{"text": GOOD}, {"text": "ok " * 11_000}]), "-o", "out.xlsx", status=1).err
    )
    assert Path("out.xlsx").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.xlsx"]


def test_parquet_gets_one_type_a_column(cli):
    cli("predict", write_lines(AWKWARD), "-o", "out.parquet")
    found = pq.read_table("out.parquet").to_pydict()
    assert (found["=key"], found["mixed"], found["score2"]) == ([-1, None, None], ["1", "#N/A", None], [None, 1.5, 2])
    assert found["big"][0] == str(2**70)


def test_parquet_keeps_its_own_types_and_dates_reach_every_format(cli):
    columns = {"day": [date(2024, 2, 1)], "at": [datetime(2024, 2, 1, tzinfo=UTC)], "price": [Decimal("1.10")]}
    table = pa.table({"text": [GOOD], "tags": [["a"]], "n": pa.array([1], pa.int8()), **columns})
    pq.write_table(table, "in.parquet")
    for suffix in ("parquet", "xlsx", "jsonl"):
        cli("predict", "in.parquet", "-o", f"out.{suffix}")
    assert pq.read_table("out.parquet").select(table.column_names) == pq.read_table("in.parquet")
    row = json.loads(Path("out.jsonl").read_text())
    assert [row[name] for name in columns] == ["2024-02-01", "2024-02-01T00:00:00+00:00", "1.10"]
    assert openpyxl.load_workbook("out.xlsx").active["D2"].value == datetime(2024, 2, 1)


def test_the_output_format_comes_from_the_suffix_or_its_own_flag(cli, cameras):
    assert "--output-format" in cli("predict", cameras, "-o", "out.xls", status=1).err
    cli("predict", cameras, "-o", "out.txt", "--output-format", "tsv", "--format", "csv")
    assert Path("out.txt").read_text().startswith("text\tlabel\tsentiment")


@pytest.mark.parametrize(
    ("cells", "groups"),
    [
        (["kettle", "kettle", "toaster"], ["kettle", "toaster"]),
        (["2024-01-05", "2024-01-31T10:00:00Z", "2024-02-01 08:00"], ["2024-01", "2024-02"]),
        ([1704456000, 1706702400000, 1706788800], ["2024-01", "2024-02"]),
        (["05.01.2024", "January 31, 2024", "02 1, 2024"], ["2024-01", "2024-02"]),
        (["05/01/2024", "31/01/2024", "01/02/2024"], ["2024-01", "2024-02"]),
        (["1/5/2024", "1/31/2024", "2/1/2024"], ["2024-01", "2024-02"]),
        (["01/02/2024", "01/02/2024 10:00", "03/02/2024"], ["01/02/2024", "03/02/2024"]),
    ],
)
def test_by_sums_up_values_and_months(cli, cells, groups):
    file = write_lines({"text": text, "date": cell} for text, cell in zip((GOOD, BAD, BAD), cells, strict=True))
    found = cli("predict", file, "--by", "Date", "--json").json["groups"]
    assert [tuple(group.values()) for group in found] == [(groups[0], 2, 1, 50), (groups[1], 1, 1, 100)]


def test_by_names_the_first_date_that_it_cannot_read(cli):
    file = write_lines({"text": GOOD, "date": cell} for cell in ("2024-01-05", "12 janvier 2024", "soon", "later"))
    result = cli("predict", file, "--by", "date", "--json")
    assert [group["group"] for group in result.json["groups"]] == ["2024-01", "later", "soon"]
    assert "'soon' in 'date' is not understood" in result.err and "later" not in result.err


@pytest.mark.parametrize(
    ("column", "cells", "groups"),
    [
        ("shipped", ["31/01/2024", "01/02/2024"], ["2024-01", "2024-02"]),
        ("batch", ["MAR-20", "MAY-21"], ["MAR-20", "MAY-21"]),
        ("year", ["2023", "2024"], ["2023", "2024"]),
        ("delivery time", ["2 days", "3 days"], ["2 days", "3 days"]),
    ],
)
def test_by_sums_up_any_column_of_dates_and_no_other(cli, column, cells, groups):
    file = write_lines({"text": GOOD, column: cell} for cell in cells)
    assert [group["group"] for group in cli("predict", file, "--by", column, "--json").json["groups"]] == groups


def test_by_refuses_personal_and_missing_columns(cli):
    file = write_lines([{"text": GOOD, "reviewerName": "Ann", "product": "kettle", "shop": {"brand": "Acme"}}])
    assert "people's names" in cli("predict", file, "--by", "reviewerName", status=1).err
    assert "Did you mean product?" in cli("predict", file, "--by", "prodcut", status=1).err
    assert cli("predict", file, "--by", "shop.brand").out.split()[-4:] == ["Acme", "1", "0", "0.0"]


def test_a_blank_column_under_another_name_comes_with_its_flag(cli, cameras):
    assert "--label-column lifesent_label" in cli("predict", cameras, "--to-label", 2).err


def test_rows_to_label_are_distinct_near_the_threshold_and_go_straight_into_learn(cli, tmp_path):
    texts = [text for text, _ in starter_rows("novels")]
    file = write_csv(tmp_path / "in.csv", enumerate([*texts, "", *map(str.upper, texts)]), ("n", "text"))
    nearest = sorted(cli("predict", file).rows[: len(texts)], key=lambda row: abs(float(row["p_positive"]) - 0.5))
    picked = cli("predict", file, "--to-label", 6).rows
    assert len({row["n"] for row in picked} & {row["n"] for row in nearest[:30]}) == 6

    truth = dict(starter_rows("novels"))
    write_csv(tmp_path / "done.csv", [(row | {"label": truth[row["text"]]}).values() for row in picked], picked[0])
    assert cli("learn", "done.csv", "--model", "model", "--json").json["new"] == 6
    rest = cli("predict", file, "--model", "model", "--to-label", 1000).rows
    assert {row["text"] for row in rest} == set(texts) - {row["text"] for row in picked}
