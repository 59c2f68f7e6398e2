"""./run bench: measure every part, or the named ones, into metrics/benchmarks.json."""

import argparse
import json
import os
import platform
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.common import CORES, Figures
from lifesent.errors import LifesentError
from lifesent.storage.atomic import write_json
from tools import ROOT

PARTS = (
    "starting",
    "prediction",
    "command",
    "accurate",
    "report",
    "clustering",
    "million",
    "workspace",
    "app",
    "lifelong",
    "training",
    "bfloat16",
    "preprocessing",
    "scale",
)
BESIDE = ("starting", "workspace", "idle")
RESULTS = ROOT / "metrics/benchmarks.json"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument(
        "--beside", metavar="REVISION", help=f"time any of {', '.join(BESIDE)} here and in a Git revision"
    )
    arguments = parser.parse_args()
    parts = arguments.parts
    choices = BESIDE if arguments.beside else PARTS
    if not set(parts) <= set(choices):
        parser.error(f"choose from {', '.join(choices)}")
    os.environ.setdefault("LIFESENT_CACHE", str(ROOT / ".cache"))
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    for part in parts or (BESIDE[:1] if arguments.beside else PARTS):
        module = import_module(f"benchmarks.{part}")
        if arguments.beside:
            _record(f"{part}_beside_{arguments.beside}", module.beside(arguments.beside))
        else:
            _record(part, module.measure())


def _record(part: str, figures: Figures) -> None:
    figures = _rounded(figures)
    print(json.dumps(figures, indent=2))
    earlier = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    # Parts can be measured at different times, and so on different machines.
    machine = {"processor": _processor(), "cores": CORES, "python": platform.python_version()}
    write_json(RESULTS, {**earlier, **figures, "machines": earlier.get("machines", {}) | {part: machine}})


def _processor() -> str:
    described = Path("/proc/cpuinfo")
    named = described.exists() and re.search(r"model name\s*: (.*)", described.read_text())
    return named[1] if named else platform.processor()


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_rounded, value))
    return float(f"{value:.4g}") if isinstance(value, float) else value


if __name__ == "__main__":
    try:
        main()
    except LifesentError as error:
        sys.exit(f"error: {error}")
