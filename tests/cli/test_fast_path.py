"""Columns, compiled loops and threads change no byte of the output."""

import csv
import io
import threading
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesent.analysis.models import open_model
from lifesent.analysis.scoring import Scorer, unless_guessed
from lifesent.analysis.threads import map_ahead
from lifesent.export.cells import for_csv
from lifesent.export.writers import write_delimited
from lifesent.methods.lifelong_linear import text_scorer
from lifesent.reading.formats import delimited, pieces
from lifesent.reading.reviews import open_reviews
from support.command import starter_rows, write_csv

ODD_TEXTS = ["", "N/A", "=1+1", 'A "gem",\nno less', "It isn t good", "Très déçu 😡", "Zzyx qwxv", "isnâ€™t bad"]


def test_the_output_is_the_same_on_every_path_and_any_number_of_cores(cli, taught, tmp_path, monkeypatch):
    texts = [text for text, _ in starter_rows("cameras") + starter_rows("novels")] + ODD_TEXTS
    rows = [(text, ("cameras", "novels", "")[place % 3]) for place, text in enumerate(texts * 2)]
    path = write_csv(tmp_path / "many.csv", rows, header=("text", "domain"))
    plain = cli("predict", path, "--model", taught)
    with open_reviews(path, labels="ignored") as file:
        one_by_one = Scorer(open_model(taught).model).score(list(file))
    assert [row["note"] for row in plain.rows] == one_by_one.notes
    assert [row["sentiment"] or None for row in plain.rows] == list(
        map(unless_guessed, one_by_one.sentiments, one_by_one.notes)
    )

    monkeypatch.setattr(delimited, "ARROW_AFTER", 0)
    monkeypatch.setattr(pieces, "PIECE_BYTES", 2000)
    monkeypatch.setattr(text_scorer, "COMPILED_AFTER", 5000)
    for cores in ("1", "2", "16"):
        monkeypatch.setenv("LIFESENT_WORKERS", cores)
        assert cli("predict", path, "--model", taught) == plain


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.tuples(*[st.text(' a,\t"\r\n\0é', max_size=5) | st.floats() | st.none()] * 2), min_size=1),
    st.sampled_from(",\t"),
)
def test_delimited_output_is_what_the_csv_module_writes(rows, delimiter):
    output = SimpleNamespace(columns=["a,b", "c"], by_column=lambda: iter([list(map(list, zip(*rows, strict=True)))]))
    write_delimited(stream := io.BytesIO(), output, delimiter)
    csv.writer(expected := io.StringIO(), delimiter=delimiter).writerows(map(for_csv, [output.columns, *rows]))
    assert stream.getvalue().decode() == expected.getvalue()


def test_threads_keep_the_order_and_read_only_a_little_ahead(monkeypatch):
    monkeypatch.setenv("LIFESENT_WORKERS", "2")
    second_is_done = threading.Event()

    def work(number):
        if number == 0:
            assert second_is_done.wait(30)
        second_is_done.set()
        return -number

    numbers = iter(range(100))
    results = map_ahead(work, numbers)
    assert [next(results) for _ in range(3)] == [0, -1, -2]
    assert next(numbers) < 10
    results.close()


def test_a_fault_in_a_thread_reaches_the_caller(monkeypatch):
    monkeypatch.setenv("LIFESENT_WORKERS", "2")
    with pytest.raises(ZeroDivisionError):
        list(map_ahead(lambda number: 1 / (number - 5), range(20)))
