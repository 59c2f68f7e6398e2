"""Running a pipeline's stages, with DVC or in a scratch folder.

The train stages go side by side, as DVC runs one at a time and a network uses one core.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from lifesent.errors import LifesentError
from lifesent.research.jobs.trace import reads_only_reviews
from stages.params import Params
from tools import ROOT
from tools.stage_table import stage_table

RunStages = Callable[[Sequence[str], int], None]
"""Runs the named stages in turn, and nothing that they depend on, on this many cores."""

_FIRST = ("trace_code", "download", "preprocess")
_FOR_NETWORKS = ("fit_bayes", "mine_patterns", "assemble_knowledge", "vectors", "trace_inputs")
ENVIRONMENT = {"PYTHONPATH": str(ROOT), "DVC_ROOT": str(ROOT), "LIFESENT_MEMO": "off"}
"""The stages find the code and the users' files in the project, and reuse no earlier work."""


def side_by_side(params: Params, run_stages: RunStages, only: Sequence[str] = ()) -> None:
    """Run a pipeline, or with `only` just what those runs need."""
    stages = stage_table(params.folders, params)
    runs = list(only or params.runs)
    plain = [name for name in runs if reads_only_reviews(params.run(name).method)]
    networks = [name for name in runs if name not in plain]
    for_networks = [name for name in _FOR_NETWORKS if name in stages] if networks or not only else []
    cores = params.compute.cores
    threads = max(getattr(params.settings(name), "threads", 1) for name in runs)
    together = max(1, min(cores // threads, len(runs)))

    run_stages(_FIRST, cores)
    pool = ThreadPoolExecutor(together)
    try:
        knowledge_and_vectors = pool.submit(run_stages, for_networks, cores // together)

        def train(name: str) -> None:
            if name in networks:
                knowledge_and_vectors.result()
            run_stages([f"train@{name}"], cores // together)

        list(pool.map(train, [*plain, *networks]))
        knowledge_and_vectors.result()
    finally:
        pool.shutdown(cancel_futures=True)
    if not only:
        run_stages(["evaluate", "report"], cores)


def with_dvc(folder: Path) -> RunStages:
    def run_stages(names: Sequence[str], cores: int) -> None:
        if names:
            dvc(folder, "--wait-for-lock", "repro", "--single-item", *names, LIFESENT_WORKERS=str(cores))

    return run_stages


def dvc(folder: Path, *arguments: str, **variables: str) -> None:
    command = [sys.executable, "-m", "dvc", *arguments]
    if subprocess.run(command, cwd=folder, env={**os.environ, **variables}).returncode:
        raise LifesentError(f"`dvc {' '.join(arguments)}` failed in {folder}. Its message is above.")


def dvc_json(folder: Path, *arguments: str) -> Any:
    command = [sys.executable, "-m", "dvc", *arguments, "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise LifesentError(f"`dvc {' '.join(arguments)}` failed: {done.stderr}")
    return json.loads(done.stdout)


def write_params(folder: Path, values: dict[str, Any]) -> None:
    YAML().dump(values, folder / "params.yaml")


def in_scratch(folder: Path, values: dict[str, Any]) -> RunStages:
    """Outside DVC, in a folder that holds nothing but the parameters."""
    write_params(folder, values)

    def run_stages(names: Sequence[str], cores: int) -> None:
        environment = {**os.environ, **ENVIRONMENT, "LIFESENT_WORKERS": str(cores)}
        for name in names:
            command = [sys.executable, "-m", *f"stages.{name}".split("@")]
            if subprocess.run(command, cwd=folder, env=environment).returncode:
                raise LifesentError(f"The stage {name} failed. Its message is above.")

    return run_stages
