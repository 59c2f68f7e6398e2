"""Commands that should feel instant. `--beside` times them, and longer ones, in another revision too."""

import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import Figures, best_runs, ratio, run_module, write_export
from lifesent.errors import LifesentError
from tools import ROOT

ROUNDS, REVIEWS = 5, 20_000


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        ours = _clone(_working_tree(), Path(scratch, "ours"))
        make_idle(ours)
        name = "predict_ten_reviews"
        commands = {name: _commands(Path(scratch))[name], "idle_dvc_repro": ("dvc", "repro")}
        runs = best_runs({name: partial(run_module, *one, checkout=ours) for name, one in commands.items()}, ROUNDS)
    return {"starting": {f"{name}_seconds": run["seconds"] for name, run in runs.items()}}


def beside(revision: str) -> Figures:
    """Each command's best run in the working tree and in a Git revision."""
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        clones = both_clones(revision, folder)
        for name, command in _commands(folder).items():
            contenders = {side: partial(run_module, *command, checkout=clone) for side, clone in clones.items()}
            runs = best_runs(contenders, ROUNDS)
            figures[name] = runs | {"ours_over_theirs": ratio(runs["ours"], runs["theirs"])}
    return {f"beside_{revision}": figures}


def both_clones(revision: str, folder: Path) -> dict[str, Path]:
    return {"theirs": _clone(revision, folder / "theirs"), "ours": _clone(_working_tree(), folder / "ours")}


def make_idle(clone: Path) -> None:
    """Give a throwaway clone the starter's outputs, and have DVC take them as its own. Training them takes minutes."""
    for folder in ("data/build/starter", "reports/starter"):
        if not (ROOT / folder).is_dir():
            raise LifesentError(f"{folder} is missing. Build the starter first, with ./run.")
        shutil.copytree(ROOT / folder, clone / folder)
    run_module("dvc", "commit", "--force", "dvc.yaml", checkout=clone)


def _commands(folder: Path) -> dict[str, tuple[object, ...]]:
    """What follows `python -m`. Add a line to compare another command."""
    ten, export = folder / "ten.csv", write_export(folder / "export.csv", range(REVIEWS))
    ten.write_bytes(b"".join((ROOT / "data/starter/reviews.csv").read_bytes().splitlines(keepends=True)[:11]))
    return {
        "predict_ten_reviews": ("lifesent", "predict", ten),
        "predict": ("lifesent", "predict", export, "-o", folder / "out.csv"),
        "report": ("lifesent", "report", export, "-o", folder / "out.html"),
    }


def _working_tree() -> str:
    """A commit of the tracked files as they are now. It changes no branch, and is not put on the stash."""
    return _git("stash", "create") or "HEAD"


def _clone(revision: str, folder: Path) -> Path:
    """A whole clone, because DVC loads every experiment's pipeline even when it reproduces the starter."""
    commit = _git("rev-parse", "--verify", f"{revision}^{{commit}}")
    _git("clone", "--quiet", "--shared", "--no-checkout", ROOT, folder)
    _git("-C", folder, "checkout", "--quiet", commit)
    return folder


def _git(*arguments: str | Path) -> str:
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        raise LifesentError(f"Git failed ({done.stderr.strip()}). Check the revision, or try: git fetch --unshallow")
    return done.stdout.strip()
