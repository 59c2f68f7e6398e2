"""Whether a fresh run gave the committed results."""

from collections.abc import Collection
from pathlib import Path

from lifesent.errors import LifesentError
from lifesent.research.results.sheets import RESULTS, SCORES, Row, Sheet

_KEYS = {RESULTS: ("run", "domain"), SCORES: ("run", "domain", "fold", "seed")}
_TO_POINTS = {"ece": 100}


def compare(
    committed: Path, fresh: Path, tolerance: float, runs: Collection[str] | None = None, fold: int | None = None
) -> list[str]:
    """One line for each difference between two metrics folders; none if they agree.

    Scores may differ by `tolerance` points, and counts and names not at all. With `runs` or `fold`, only their rows
    are compared.
    """
    if not tolerance >= 0:
        raise LifesentError(f"The tolerance is {tolerance}. Give a number of points that is 0 or more.")
    differences = []
    for sheet in _KEYS if fold is None else [SCORES]:
        before, after = (_rows(sheet, folder, runs, fold) for folder in (committed, fresh))
        found = {row["run"] for row in (*before.values(), *after.values())}
        differences += [f"{sheet.name}: run {run!r} is in neither folder" for run in runs or () if run not in found]
        if not found and not runs:
            differences.append(f"{sheet.name}: there is no row to compare")
        # A run's scores on the folds that all share depend on which other runs there are.
        columns = [column for column in sheet.columns if runs is None or not column.startswith("shared_")]
        for key in before | after:
            if key not in after or key not in before:
                differences.append(f"{key} is {'missing from' if key in before else 'only in'} the fresh results")
                continue
            for column in columns:
                old, new = before[key][column], after[key][column]
                if not _agree(old, new, tolerance / _TO_POINTS.get(column, 1)):
                    differences.append(f"{key}: {column} was {old!r} and is now {new!r}")
    return differences


def _rows(sheet: Sheet, folder: Path, runs: Collection[str] | None, fold: int | None) -> dict[str, Row]:
    rows = {}
    for row in sheet.read(folder):
        if (runs is None or row["run"] in runs) and (fold is None or row["fold"] == fold):
            names = ("mean over domains" if row[key] is None else f"{key} {row[key]!r}" for key in _KEYS[sheet])
            key = f"{sheet.name}: {', '.join(names)}"
            if key in rows:
                raise LifesentError(f"In {folder}, {key} occurs twice. Run the evaluate stage again.")
            rows[key] = row
    return rows


def _agree(old: object, new: object, tolerance: float) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return abs(old - new) <= tolerance + 1e-9
    return old == new
