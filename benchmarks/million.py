"""`lifesent report --accurate` on a million reviews: its memory, and how many texts the encoders read."""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.common import Figures, run_command, run_lifesent, write_export

REVIEWS = 1_000_000
_COUNTING = """
import itertools, sys
from lifesent.cli.main import main
from lifesent.text.encoders.frozen import FrozenEncoder

calls, states = itertools.count(1), FrozenEncoder.states
FrozenEncoder.states = lambda encoder, ids: next(calls) and states(encoder, ids)
status = main(sys.argv[1:])
print(next(calls) - 1)
sys.exit(status)
"""
"""The command, which then prints that number on a line of its own."""


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        report, printed = Path(scratch, "report.json"), Path(scratch, "printed.txt")
        # The first run downloads the encoders.
        run_lifesent("report", write_export(Path(scratch, "few.csv"), range(100)), "--accurate", "-o", report)
        export = write_export(Path(scratch, "export.csv"), range(REVIEWS))
        command = [sys.executable, "-c", _COUNTING, "report", export, "--accurate", "-o", report]
        figures = run_command(command, output=printed)
        counted = json.loads(report.read_bytes())["summary"]["rows"]
        return {"million": figures | {"reviews": counted, "encoded": int(printed.read_text().split()[-1])}}
