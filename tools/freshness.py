"""Whether a pipeline's committed results are those that today's parameters and code would give.

`dvc status` cannot say. It needs the outputs, and it sees code only as the whole folders that `trace_code` watches.
So each stage's record in dvc.lock is held to the traces that `trace_code` would write now.
"""

import hashlib
import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any

from lifesent.research.jobs.trace import code_used, models_used
from lifesent.storage.atomic import write_json
from lifesent.storage.checksums import hash_value
from recipes.trace_code import CODE, recipe_code
from stages.params import Params
from stages.traces import code_traces
from tools import ROOT, recipe_stages
from tools.experiments import Experiment
from tools.lock import locked_stages
from tools.stage_table import stage_table

_BUILT = ("data/build/", "data/experiments/")
_WITHOUT_RESULTS = ("trace_code", "report")
"""The first only writes the traces, and the page is not committed."""
_LISTED = 4


@dataclass(frozen=True)
class Staleness:
    """What differs from the lock, by kind."""

    never_run: list[str] = field(default_factory=list)
    parameters: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    behind: list[str] = field(default_factory=list)

    def reasons(self) -> list[str]:
        """Empty if it is fresh."""
        if "download" in self.never_run:
            return ["never run"]
        kinds = {
            "never run": self.never_run,
            "parameters changed": self.parameters,
            "code changed": self.code,
            "input files changed": self.inputs,
            "committed results changed": self.results,
            "not run since an earlier stage was": self.behind,
        }
        return [f"{reason}: {_some_of(names)}" for reason, names in kinds.items() if names]


def of_experiment(experiment: Experiment) -> Staleness:
    params = experiment.params
    stages = [name for name in stage_table(params.folders, params) if name != "train"]
    stages += [f"train@{name}" for name in params.runs]
    # The layout starts at the working directory, and the lock's paths at the project.
    traces = {file.relative_to(Path.cwd()): trace for file, trace in code_traces(params).items()}
    found = _compare(experiment.folder, stages, traces, experiment.values)
    if not (found.never_run or found.results):
        _add_from_manifest(found, params)
    return found


def of_packaged_model() -> Staleness:
    stages = [
        name + suffix
        for name, stage in recipe_stages.pipeline()["stages"].items()
        for suffix in ([f"@{key}" for key in stage["foreach"]] if "foreach" in stage else [""])
    ]
    traces = {CODE / f"{stage}.json": code for stage, code in recipe_code().items()}
    return _compare(recipe_stages.FOLDER, stages, traces, {})


def _compare(folder: Path, stages: list[str], traces: Mapping[Path, Any], values: dict[str, Any]) -> Staleness:
    lock = locked_stages(folder / "dvc.lock")
    stages = [name for name in stages if name not in _WITHOUT_RESULTS]
    records = {name: lock[name] for name in stages if name in lock}
    found = Staleness(never_run=[name for name in stages if name not in lock])
    code = {file.as_posix(): _md5_of_json(trace) for file, trace in traces.items()}
    built = {out["path"]: out["md5"] for record in records.values() for out in record["outs"]}
    for name, record in records.items():
        found.parameters.extend(_changed_keys(record, values))
        for entry in (*record.get("deps", ()), *record["outs"]):
            path, locked = entry["path"], entry["md5"]
            if path in code:
                if code[path] != locked:
                    found.code.append(name)
            elif not path.startswith(_BUILT):
                if _md5(ROOT / path) != locked:
                    (found.results if entry in record["outs"] else found.inputs).append(path)
            elif built.get(path, locked) != locked:
                found.behind.append(name)
    return found


def _add_from_manifest(found: Staleness, params: Params) -> None:
    """The lock has one trace for all networks, and would not show that a run was trained after it was last scored."""
    recorded = json.loads((ROOT / params.folders.metrics / "manifest.json").read_bytes())["runs"]
    for name in params.runs.keys() & recorded.keys():
        settings, record = params.settings(name), recorded[name]
        code = code_used(models_used(params.runs[name].method, settings))
        if (record["code_sha256"], record["versions"]) != (hash_value(code["files"]), code["versions"]):
            found.code.append(f"train@{name}")
        elif record["settings"] != settings.model_dump(mode="json") and not found.parameters:
            found.behind.append("evaluate")


def _changed_keys(record: dict[str, Any], values: dict[str, Any]) -> Iterator[str]:
    for keys in record.get("params", {}).values():
        for key, locked in keys.items():
            if reduce(lambda within, part: within.get(part, {}), key.split("."), values) != locked:
                yield key


def _md5(path: Path) -> str | None:
    """The checksum that DVC gives a file or a folder."""
    if path.is_dir():
        names = sorted(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
        listing = json.dumps([{"md5": _md5(path / name), "relpath": name} for name in names])
        return f"{hashlib.md5(listing.encode()).hexdigest()}.dir"
    return hashlib.md5(path.read_bytes()).hexdigest() if path.is_file() else None


def _md5_of_json(value: Any) -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        write_json(Path(scratch, "trace.json"), value)
        return _md5(Path(scratch, "trace.json"))


def _some_of(names: Iterable[str]) -> str:
    distinct = sorted(set(names))
    more = len(distinct) - _LISTED
    return ", ".join(distinct[:_LISTED]) + (f" and {more} more" if more > 0 else "")
