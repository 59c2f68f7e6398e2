"""The packaged model's dvc.yaml."""

from pathlib import Path
from typing import Any

from lifesent.analysis.additions import HEADS, NEUTRAL, NEUTRAL_HEADS
from lifesent.storage.checksums import imports_of
from recipes import ALL, BUILD, KINDS, SCORES, THREE_CLASS_SCORES
from tools import EXPERIMENTS, ROOT
from tools.stage_table import library_code

FOLDER = EXPERIMENTS / "packaged-model"
_PARTS = ("linear", HEADS, NEUTRAL, NEUTRAL_HEADS)


def pipeline() -> dict[str, Any]:
    """A model is trained on everything, to ship, and once without each kind, to be scored on it."""
    reviews, peers, models = BUILD / "reviews.parquet", BUILD / "peers.json", [ALL, *KINDS]
    linear, heads, *neutral = (BUILD / "${item}" / part for part in _PARTS)
    trained = {name: [BUILD / name / part for part in _PARTS] for name in models}
    scored = [reviews, Path("src/lifesent/packaged_v1"), *(path for name in models for path in trained[name])]
    stages = {
        "reviews": _stage("reviews", [], [reviews]),
        "linear": {"foreach": models, "do": _stage("train", [reviews], [linear], "${item}")},
        "heads": {"foreach": models, "do": _stage("heads", [reviews, linear], [heads], "${item}")},
        "neutral": {"foreach": models, "do": _stage("neutral", [reviews, linear], neutral, "${item}")},
        "install": _stage("install", trained[ALL], [Path("src/lifesent/packaged")]),
        "peers": _stage("peers", [reviews], [peers]),
        "score": _stage("score", [*scored, peers], [SCORES]),
        "three_classes": _stage("three_classes", scored, [THREE_CLASS_SCORES]),
    }
    return {"stages": stages, "metrics": [f"../../{path.as_posix()}" for path in (SCORES, THREE_CLASS_SCORES)]}


def _stage(name: str, reads: list[Path], writes: list[Path], *arguments: str) -> dict[str, Any]:
    tools = _tools_of(f"recipes/{name}.py")
    modules = [module for script in tools for module in imports_of(ROOT / script)]
    # The methods' table imports them by name.
    if "lifesent.methods.table" in modules:
        modules += ["lifesent.methods.lifelong_encoder.encoder_method", "lifesent.methods.three_classes"]
    return {
        "wdir": "../..",
        "cmd": " ".join([f"python -m recipes.{name}", *arguments]),
        "deps": [*(path.as_posix() for path in reads), "requirements.txt", *sorted(tools), *library_code(modules)],
        "outs": list(map(_output, writes)),
    }


def _output(path: Path) -> object:
    """What lies outside the build folder is kept by Git."""
    return path.as_posix() if path.is_relative_to(BUILD) else {path.as_posix(): {"cache": False}}


def _tools_of(script: str) -> set[str]:
    """The script, and those of this folder that it imports."""
    imported = (f"{module.replace('.', '/')}.py" for module in imports_of(ROOT / script))
    others = [path for path in imported if path.startswith("recipes/") and (ROOT / path).is_file()]
    return {script}.union(*map(_tools_of, others))
