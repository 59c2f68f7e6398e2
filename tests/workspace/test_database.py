"""Storing many rows to a statement."""

import math

import pytest

from lifesent.workspace.database import temporary_workspace


@pytest.mark.parametrize(("rows", "width"), [(0, 2), (1, 2), (587, 2), (600, 100)])
def test_every_row_is_stored_in_order_however_many_and_wide(rows, width):
    columns = {f"c{column}": range(column, column + rows) for column in range(width)}
    with temporary_workspace() as workspace:
        workspace.execute(f"CREATE TABLE wide ({', '.join(columns)})")
        workspace.insert("wide", columns)
        assert workspace.execute("SELECT * FROM wide").fetchall() == list(zip(*columns.values(), strict=True))


def test_nan_is_stored_as_null():
    with temporary_workspace() as workspace:
        workspace.execute("CREATE TABLE scores_of_two (score REAL)")
        workspace.insert("scores_of_two", {"score": [math.nan, 0.5]})
        assert workspace.execute("SELECT * FROM scores_of_two").fetchall() == [(None,), (0.5,)]
