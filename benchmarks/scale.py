"""Time and memory from 100,000 to 1,000,000 reviews, through the command and through the stages."""

import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.common import CORES, Figures, generate, ratio, run_command, run_lifesent, write_csv
from lifesent.config import merge
from lifesent.corpus.review import CLASS_NAMES
from tools.experiments import STARTER, load_experiment
from tools.repro import ENVIRONMENT, write_params

SIZES, DOMAINS, WORDS = (100_000, 1_000_000), 10, 20
STAGES = ("download", "preprocess", "fit_bayes", "mine_patterns", "assemble_knowledge")


def measure() -> Figures:
    small, large = map(_measure_size, SIZES)
    growth = {name: ratio(large[name], small[name])["seconds"] for name in small}
    return {"scale": {name: {"small": small[name], "large": large[name], "time_ratio": growth[name]} for name in small}}


def _measure_size(size: int) -> Figures:
    with (
        tempfile.TemporaryDirectory() as scratch,
        patch.dict(os.environ, LIFESENT_CACHE=scratch, LIFESENT_WORKERS=str(CORES), **ENVIRONMENT),
    ):
        folder, reviews = Path(scratch), enumerate(generate(size, WORDS))
        rows = ((f"domain {number % DOMAINS}", text, CLASS_NAMES[label]) for number, (text, label) in reviews)
        file = write_csv(folder / "reviews.csv", ("domain", "text", "label"), rows)
        entry = {"source": {"path": str(file)}, "text": {"normalise": "none"}}
        values = merge(load_experiment(STARTER).values, {"corpus": "generated", "corpora": {"generated": entry}})
        write_params(folder, values)
        stages = [run_command([sys.executable, "-m", f"stages.{stage}"], cwd=folder) for stage in STAGES]
        return {
            "stages": {
                "seconds": sum(one["seconds"] for one in stages),
                "peak_mb": max(one["peak_mb"] for one in stages),
            },
            "learn": run_lifesent("learn", file, "--model", folder / "model", "--from-scratch"),
            "predict": run_lifesent("predict", file, "-o", folder / "labelled.csv"),
        }
