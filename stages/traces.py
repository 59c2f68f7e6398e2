"""The files through which stages depend on code, and train stages on knowledge and vectors too.

DVC knows nothing of imports, and grows slow with a dependency for each module. So only `trace_code` depends on the
source. It writes a file of checksums for each other stage, which then runs again only if its own file has changed.

All stages of a `foreach` have the same dependencies, apart from names taken from the item, so a run's file lies in its
method's folder. `trace_code` writes the folders of the methods that read only reviews, and `trace_inputs`, which waits
for knowledge and vectors, the others.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lifesent.research.jobs.trace import code_used, data_used, models_used, reads_only_reviews
from lifesent.storage.checksums import describe_code, hash_path, imports_of
from stages.params import Params

FOLDER = Path(__file__).parent
TRACED = (
    *("download", "preprocess", "fit_bayes", "mine_patterns", "assemble_knowledge", "vectors"),
    *("trace_inputs", "evaluate", "report"),
)


def code_traces(params: Params) -> dict[Path, Any]:
    """What `trace_code` writes, by file. It needs no corpus, so `./run check` can hold any lock to it."""
    stages = {params.layout.code(stage): code for stage, code in stage_code(params).items()}
    return stages | run_traces(params, only_reviews=True)


def stage_code(params: Params) -> dict[str, dict[str, Any]]:
    """The checksums of each stage's script, and of all that it can import."""
    waiting = [name for name, run in params.runs.items() if not reads_only_reviews(run.method)]
    models = [model for name in waiting for model in models_used(params.runs[name].method, params.settings(name))]
    by_address = {"download": [params.entry.source.reader], "trace_inputs": code_used(models)["entries"]}
    scripts = {stage: [FOLDER / f"{stage}.py"] for stage in TRACED}
    # It records the checksum of train.py, through this file.
    scripts["trace_inputs"] += [FOLDER / "traces.py", FOLDER / "train.py"]
    return {stage: describe_scripts(scripts[stage], by_address.get(stage, [])) for stage in TRACED}


def describe_scripts(scripts: Sequence[Path], addresses: Sequence[str]) -> dict[str, Any]:
    """`addresses` name the code that the scripts reach through a name table."""
    imported = [module for script in scripts for module in imports_of(script)]
    return {"scripts": {script.name: hash_path(script) for script in scripts}, **describe_code([*imported, *addresses])}


def run_traces(params: Params, *, only_reviews: bool) -> dict[Path, Any]:
    traces: dict[Path, Any] = {}
    for method in params.methods:
        if reads_only_reviews(method) == only_reviews:
            folder = params.layout.traces(method)
            runs = [name for name, run in params.runs.items() if run.method == method]
            # DVC warns of an empty output, and most methods have no run.
            traces[folder / "_runs.json"] = runs
            traces |= {folder / f"{name}.json": _run_trace(params, name, only_reviews) for name in runs}
    return traces


def _run_trace(params: Params, name: str, only_reviews: bool) -> dict[str, Any]:
    run = params.run(name)
    models = models_used(run.method, params.settings(name))
    folds = [] if only_reviews else run.folds or []
    return {
        "scripts": {"train.py": hash_path(FOLDER / "train.py")},
        **code_used(models),
        "data": {f"fold-{fold}": data_used(params.layout, run, models, fold) for fold in folds},
    }
