"""Run the `lifesent` command, in this process or in another."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out, newline="")))


def start(*arguments, before="", **options):
    """A process that runs the Python statements `before`, and then the command."""
    script = f"import os, sys\n{before}\nfrom lifesent.cli.main import main\nsys.exit(main())"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, env=environment | {"PYTHONPATH": str(ROOT / "src")}, **options)


def finish(process):
    out, err = process.communicate(timeout=120)
    return Result(process.returncode, out, err)


def write_csv(path, rows, header=("text", "label"), encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows([header, *rows])
    return path


def starter_rows(domain):
    with (ROOT / "data/starter/reviews.csv").open(encoding="utf-8", newline="") as file:
        return [(row["text"], row["label"]) for row in csv.DictReader(file) if row["domain"] == domain]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file() and path.name != ".lock"}
