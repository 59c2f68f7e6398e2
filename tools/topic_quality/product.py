"""The complaints of any checkout's report, through the public interface alone."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tools import ROOT
from tools.topic_quality.exports import reviews
from tools.topic_quality.scoring import by_half

BY_RULES = "53a38e7"
"""The last release whose topics came from rules and word lists."""

PROGRAM = """
import json, sys, pandas, lifesent
reviews = pandas.read_csv(sys.stdin.buffer, index_col=0, keep_default_na=False)
report = lifesent.SentimentClassifier.load().report(reviews, accurate=sys.argv[1] == "True")
names = [topic["topic"] for topic in report.to_json()["topics"] if topic["kind"] == "complaint"]
cells = report.rows["complaints"].fillna("")
print(json.dumps({name: [row for row, cell in cells.items() if f"; {name}; " in f"; {cell}; "] for name in names}))
"""


def topics(code: str = str(ROOT)) -> dict[str, Any]:
    with checkout(code) as folder:
        return {
            kind: by_half(partial(complaints_of, folder=folder, accurate=kind == "accurate"))
            for kind in ("default", "accurate")
        }


def rules() -> dict[str, Any]:
    return topics(BY_RULES)


@contextmanager
def checkout(code: str) -> Iterator[Path]:
    """A folder with a `src`, given that folder or a Git revision."""
    if Path(code, "src").is_dir():
        yield Path(code).resolve()
    else:
        with tempfile.TemporaryDirectory() as folder:
            archive = Path(folder, "code.zip")
            subprocess.run(["git", "archive", "--output", archive, code, "src"], cwd=ROOT, check=True)
            shutil.unpack_archive(archive, folder)
            yield Path(folder)


def complaints_of(export: str, folder: Path, *, accurate: bool) -> dict[str, list[int]]:
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM, str(accurate)],
        input=reviews(export).to_csv().encode(),
        env=os.environ | {"PYTHONPATH": str(folder / "src")},
    )
    return dict(json.loads(printed))
