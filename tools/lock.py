"""How a pipeline differs from its dvc.lock, and why a lock moved."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any

from lifesent.config import Config, parse
from stages.params import load_params, read_yaml
from tools import EXPERIMENTS
from tools.repro import dvc_json

_INPUTS = ("cmd", "deps", "params")
_UNTRACKED = ("data/build/", "data/experiments/", "reports/")


def stale_stages(project: Path) -> list[str]:
    """What has changed since dvc.lock was written."""
    return [f"dvc.lock is stale: {stage}: {path} ({state})" for stage, _, path, state in _changes(project)]


def departures_from_lock(name: str) -> list[str]:
    """The parameters and results of a named pipeline that its lock does not record. Its code may have moved on."""
    stages = _stages_of(EXPERIMENTS / name / "dvc.lock")
    recorded = {out["path"] for stage in stages.values() for out in stage["outs"]}
    found = {
        f"{path} is not what experiments/{name}/dvc.lock records ({state})"
        for stage, kind, path, state in _changes(EXPERIMENTS / name)
        if (kind == "changed outs" and path in recorded)
        or (path.endswith("params.yaml") and not _means_what_is_locked(name, stages, stage, state))
    }
    return sorted(found)


def _means_what_is_locked(name: str, stages: dict[str, Any], stage: str, changed: object) -> bool:
    """DVC also reports a key that a stage has only begun to list, and a newer key written with its default."""
    if stage not in stages:
        # Old locks lack this one, but other stages record the keys that it reads.
        return stage == "trace_code"
    locked: dict[str, Any] = {}
    # The stage's own record comes last, so it wins.
    for recorded in (*stages.values(), stages[stage]):
        locked |= recorded.get("params", {}).get(f"experiments/{name}/params.yaml", {})
    if not isinstance(changed, dict) or not changed.keys() <= locked.keys():
        return False
    path = EXPERIMENTS / name / "params.yaml"
    written, params = read_yaml(path), load_params(path)

    def is_unchanged(key: str) -> bool:
        if isinstance(block := getattr(params, key, None), Config):
            return block == parse(type(block), locked[key], key)
        return bool(locked[key] == reduce(lambda values, part: values.get(part, {}), key.split("."), written))

    return all(map(is_unchanged, changed))


def _changes(folder: Path) -> Iterator[tuple[str, str, str, object]]:
    """Each stage, kind of change, path and state. Outputs that a fresh clone has not built yet do not count."""
    for stage, changes in dvc_json(folder, "status", "dvc.yaml").items():
        for change in changes:
            kind, paths = (change, {change: "yes"}) if isinstance(change, str) else next(iter(change.items()))
            for reported, state in paths.items():
                path = Path(reported).as_posix().removeprefix("../../")
                if not path.startswith(_UNTRACKED) and state != "not in cache":
                    yield stage, kind, path, state


@contextmanager
def explaining_lock(lock: Path, experiment: str) -> Iterator[None]:
    """Afterwards, name the stages that gave other outputs for the same inputs."""
    before = _stages_of(lock)
    yield
    after = _stages_of(lock)
    moved = [
        name
        for name, stage in after.items()
        if name in before and stage != before[name] and all(stage.get(key) == before[name].get(key) for key in _INPUTS)
    ]
    if moved:
        print(
            f"dvc.lock moved: {', '.join(moved)} gave other bytes for the same inputs, as happens when another "
            f"processor rounds differently. To keep the committed results, `git restore` it and metrics/; "
            f"`./run check {experiment}` then tells whether the scores agree."
        )


def _stages_of(lock: Path) -> dict[str, Any]:
    return read_yaml(lock)["stages"] if lock.is_file() else {}
