"""The packaged model's dvc.yaml."""

from pathlib import Path
from typing import Any

from lifesent.analysis.additions import LINEAR
from recipes import ALL, BUILD, KIND_SCORES, KINDS, LABEL_SCORES, PARTS, PEER_SCORES, SCORES, THREE_CLASS_SCORES
from recipes.adapter import PLANS, POOL, SHIPPED, TEACHERS, TRIALS, clauses_file, folder_of, plan_without
from recipes.by_run import BY_RUN_FOLDER
from recipes.topics import BRIDGE, TAUGHT, TEXTS
from recipes.trace_code import CODE, recipe_code
from tools import EXPERIMENTS
from tools.watched_code import watched_paths

FOLDER = EXPERIMENTS / "packaged-model"
_PACKAGED = Path("src/lifesent/packaged")


def pipeline() -> dict[str, Any]:
    """A model is trained on everything, to ship, and once without each kind, to be scored on it."""
    reviews, models = BUILD / "reviews.parquet", [ALL, *KINDS]
    linear, heads, neutral, neutral_heads = (BUILD / "${key}" / part for part in PARTS)
    scored = [reviews, *map(folder_of, PLANS), *(BUILD / name for name in models)]
    plans = {name: {"adapter": folder_of(name).as_posix()} for name in PLANS}
    teachers = {name: plans[name] for name in TEACHERS}
    pupils = {name: {"plan": plan_without(name), **plans[plan_without(name)]} for name in models}
    adapter = Path("${item.adapter}")
    encoding = [reviews, linear, neutral, adapter, folder_of("multilingual")]
    sources = {file for code in recipe_code().values() for file in code["files"]}
    stages = {
        "trace_code": _stage("trace_code", [Path("recipes"), Path("stages"), *watched_paths(sources)], [CODE]),
        "reviews": _stage("reviews", [], [reviews]),
        "adapter_pool": _stage("adapter.pool", [reviews], [POOL]),
        "adapter_trials": _stage("adapter.trials", [POOL], [TRIALS]),
        "adapter": _each(plans, "adapter.train", [POOL], [adapter]),
        "clauses": _each(teachers, "adapter.teach", [POOL, adapter], [clauses_file("${key}")]),
        "linear": _each(pupils, "linear", [reviews, clauses_file("${item.plan}")], [linear]),
        "neutral": _each(pupils, "neutral", [reviews, linear], [neutral]),
        "heads": _each(pupils, "heads", encoding, [heads, neutral_heads]),
        "install": _stage("install", [BUILD / ALL], [_PACKAGED / part for part in PARTS]),
        "topics_encoder": _stage("topics.encoder", [TEXTS], [TAUGHT]),
        "topics_bridge": _stage("topics.bridge", [TAUGHT], [BRIDGE]),
        "topics_table": _stage("topics.table", [TEXTS, TAUGHT, BRIDGE], [_PACKAGED / "topics"]),
        "score": _stage("score", [reviews, *map(folder_of, SHIPPED), BUILD / ALL], [SCORES]),
        "kinds": _stage("kinds", scored, [KIND_SCORES]),
        "peers": _stage("peers", scored, [PEER_SCORES]),
        "three_classes": _stage("three_classes", scored, [THREE_CLASS_SCORES]),
        "labels": _stage("labels", [reviews, *(BUILD / kind / LINEAR for kind in KINDS)], [LABEL_SCORES]),
        "by_run": _stage("by_run", [SCORES, KIND_SCORES, PEER_SCORES, THREE_CLASS_SCORES], [BY_RUN_FOLDER]),
    }
    return {"stages": stages, "metrics": [f"../../{BY_RUN_FOLDER.as_posix()}"]}


def _each(items: dict[str, dict[str, str]], name: str, reads: list[Path], writes: list[Path]) -> dict[str, Any]:
    return {"foreach": items, "do": _stage(name, reads, writes, "${key}")}


def _stage(name: str, reads: list[Path], writes: list[Path], *arguments: str) -> dict[str, Any]:
    code = [] if name == "trace_code" else [CODE / f"{name}.json"]
    return {
        "wdir": "../..",
        "cmd": " ".join([f"python -m recipes.{name}", *arguments]),
        "deps": [path.as_posix() for path in (*reads, *code)],
        "outs": list(map(_output, writes)),
    }


def _output(path: Path) -> object:
    """What lies outside the build folder is kept by Git, and the checksums of code are quickly made again."""
    is_cached = path.is_relative_to(BUILD) and path != CODE
    return path.as_posix() if is_cached else {path.as_posix(): {"cache": False}}
