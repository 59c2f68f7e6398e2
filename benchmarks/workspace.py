"""A workspace of a million reviews: reports on it, and adding to it beside adding to an empty one."""

import json
import shutil
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.app import views
from benchmarks.common import Figures, best_runs, ratio, run_lifesent, run_module, write_export
from benchmarks.starting import both_clones
from lifesent.storage.atomic import write_json
from lifesent.storage.cache import cache_root
from lifesent.storage.checksums import hash_value
from lifesent.workspace import schema
from lifesent.workspace.database import FILE_NAME

STORED, ADDED = 1_000_000, 10_000
SIZES = {"hundred_thousand": 100_000, "million": STORED}
REPORTS = {
    "one_product": ("--where", "product=clothing"),
    "one_quarter": ("--since", "2024-Q4"),
    "one_year": ("--since", "2024", "--compare", "2024-Q3", "2024-Q4"),
    "whole": (),
}


def measure() -> Figures:
    stored, building = _million()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        page = folder / "out.html"
        reports = {name: run_lifesent("report", stored, *flags, "-o", page) for name, flags in REPORTS.items()}
        export = write_export(folder / "more.csv", range(STORED, STORED + ADDED))
        to_empty = run_lifesent("add", export, "--to", folder / "empty")
        to_million = run_lifesent("add", export, "--to", shutil.copytree(stored, folder / "million"))
    adding = {"to_empty": to_empty, "to_million": to_million, "million_over_empty": ratio(to_million, to_empty)}
    megabytes = (stored / FILE_NAME).stat().st_size / 2**20
    return {"workspace": {"megabytes": megabytes, "building": building, "reports": reports, "adding": adding}}


def beside(revision: str) -> Figures:
    """`report` on 100,000 reviews, then `add` and the app's views at each size, here and in a Git revision."""
    figures: Figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        clones = both_clones(revision, folder)
        runs = {side: partial(run_module, "lifesent", checkout=clone) for side, clone in clones.items()}
        for size, reviews in SIZES.items():
            export = write_export(folder / "export.csv", range(reviews))
            if not figures:
                reports = {
                    side: partial(run, "report", export, "-o", folder / "out.html") for side, run in runs.items()
                }
                # The first run compiles the scorer, which takes time and memory once.
                best_runs(reports, 1)
                figures["report"] = _compared(best_runs(reports, 1))
            added = {side: run("add", export, "--to", folder / f"{side}-{size}") for side, run in runs.items()}
            served = {side: views(folder / f"{side}-{size}", clone) for side, clone in clones.items()}
            figures[size] = {"add": _compared(added), "views": served}
    return {f"workspace_beside_{revision}": figures}


def _compared(runs: Figures) -> Figures:
    return runs | {"ours_over_theirs": ratio(runs["ours"], runs["theirs"])}


def _million() -> tuple[Path, Figures]:
    """It takes minutes, so it is kept in the cache, with what it took, until the tables change."""
    folder = (
        cache_root().absolute() / "benchmarks" / f"workspace-{hash_value([schema.USER_DATA, schema.ANALYSIS])[:12]}"
    )
    stored, figures = folder / "million", folder / "building.json"
    if not figures.exists():
        shutil.rmtree(folder, ignore_errors=True)
        with tempfile.TemporaryDirectory() as scratch:
            export = write_export(Path(scratch, "export.csv"), range(STORED))
            write_json(figures, run_lifesent("add", export, "--to", stored))
    return stored, json.loads(figures.read_text(encoding="utf-8"))
