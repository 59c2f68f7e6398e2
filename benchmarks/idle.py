"""A `dvc repro` that has nothing to do, here and in another revision."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import Figures, best_runs, ratio, run_module
from benchmarks.starting import ROUNDS, both_clones, make_idle


def beside(revision: str) -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        clones = both_clones(revision, Path(scratch))
        for clone in clones.values():
            make_idle(clone)
        contenders = {side: partial(run_module, "dvc", "repro", checkout=clone) for side, clone in clones.items()}
        runs = best_runs(contenders, ROUNDS)
    return {f"idle_dvc_repro_beside_{revision}": runs | {"ours_over_theirs": ratio(runs["ours"], runs["theirs"])}}
