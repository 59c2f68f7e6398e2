"""Time and memory from 100,000 to 1,000,000 reviews, through the command and through the stages."""

import csv
import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.common import CORES, Figures, run_command
from benchmarks.generated import generate
from lifesent.config import merge
from tools.experiments import STARTER, load_experiment
from tools.repro import ENVIRONMENT, write_params

SIZES, DOMAINS, WORDS = (100_000, 1_000_000), 10, 20
STAGES = ("download", "preprocess", "fit_bayes", "mine_patterns", "assemble_knowledge")


def measure() -> Figures:
    small, large = map(_measure_size, SIZES)
    figures = {
        name: {
            "small": small[name],
            "large": large[name],
            "time_ratio": large[name]["seconds"] / small[name]["seconds"],
        }
        for name in small
    }
    return {"scale": figures}


def _measure_size(size: int) -> Figures:
    with (
        tempfile.TemporaryDirectory() as scratch,
        patch.dict(os.environ, LIFESENT_CACHE=scratch, LIFESENT_WORKERS=str(CORES), **ENVIRONMENT),
    ):
        folder, file = Path(scratch), Path(scratch, "reviews.csv")
        with file.open("w", encoding="utf-8", newline="") as table:
            writer = csv.writer(table)
            writer.writerow(["domain", "text", "label"])
            for number, (text, label) in enumerate(generate(size, WORDS)):
                writer.writerow([f"domain {number % DOMAINS}", text, ("negative", "positive")[label]])
        entry = {"source": {"path": str(file)}, "text": {"normalise": "none"}}
        values = merge(load_experiment(STARTER).values, {"corpus": "generated", "corpora": {"generated": entry}})
        write_params(folder, values)
        stages = [run_command([sys.executable, "-m", f"stages.{stage}"], folder) for stage in STAGES]
        command = [sys.executable, "-m", "lifesent"]
        return {
            "stages": {
                "seconds": sum(one["seconds"] for one in stages),
                "peak_mb": max(one["peak_mb"] for one in stages),
            },
            "learn": run_command([*command, "learn", file, "--model", folder / "model", "--from-scratch"]),
            "predict": run_command([*command, "predict", file, "-o", folder / "labelled.csv"]),
        }
