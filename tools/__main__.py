"""The verbs of ./run."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

# It puts this checkout's library before the installed one, whose code the traces would otherwise describe.
import stages  # noqa: F401

# isort: split
from lifesent.errors import LifesentError
from tools import ROOT, experiment_names, is_generated, recipe_stages
from tools.experiments import STARTER, Experiment, load_experiment
from tools.generate import generate, stale_packaged_files, write_files
from tools.lock import explaining_lock
from tools.repro import dvc, dvc_json, side_by_side, with_dvc

_PROGRAMS = {
    "attention": "tools.attention",
    "bench": "benchmarks",
    "docs": "tools.doc_tables",
    "report-quality": "tools.report_quality",
    "screenshots": "tools.screenshots",
}


def main(verb: str = STARTER, *arguments: str) -> int:
    if verb.startswith("-"):
        verb, arguments = STARTER, (verb, *arguments)
    match verb:
        case "generate":
            generate(map(load_experiment, arguments or [STARTER, *filter(is_generated, experiment_names())]))
            write_files(stale_packaged_files())
        case "show":
            from tools.show import show

            show(arguments)
        case "test":
            return python("pytest", *(arguments or ["-n", "auto", "--dist", "loadgroup"]))
        case "lint":
            return lint()
        case "packaged-model":
            write_files(stale_packaged_files())
            dvc(recipe_stages.FOLDER, "repro", *arguments)
            return python("tools.doc_tables")
        case _ if verb in _PROGRAMS:
            return python(_PROGRAMS[verb], *arguments)
        case "check":
            from tools import check

            check.main(arguments)
        case "splits":
            for name in arguments or [STARTER]:
                write_splits(load_experiment(name))
        case _:
            run_experiment(load_experiment(verb), arguments)
    return 0


def python(module: str, *arguments: str) -> int:
    return subprocess.run([sys.executable, "-m", module, *arguments], cwd=ROOT).returncode


def lint() -> int:
    # import-linter cannot be run as a module.
    layers = subprocess.run([Path(sys.executable).with_name("lint-imports")], cwd=ROOT).returncode
    return layers | python("ruff", "check") | python("ruff", "format", "--check") | python("mypy")


def run_experiment(experiment: Experiment, arguments: Sequence[str]) -> None:
    generate([experiment])
    params, folders = experiment.params, experiment.params.folders
    if "--only" in arguments:
        from tools.show import scores_of_runs

        parser = argparse.ArgumentParser(prog=f"./run {experiment.name}")
        parser.add_argument("--only", nargs="+", action="extend", metavar="RUN")
        only = list(dict.fromkeys(parser.parse_args(arguments).only))
        side_by_side(params, with_dvc(experiment.folder), only)
        print(scores_of_runs({name: params.layout.run(name) for name in only}))
    elif arguments:
        if {"-s", "--single-item"} & set(arguments):
            # A stage learns of edits to its code from this one, which DVC would now skip.
            dvc(experiment.folder, "repro", "trace_code")
        dvc(experiment.folder, "repro", *arguments)
    else:
        if dvc_json(experiment.folder, "status", "dvc.yaml"):
            with explaining_lock(experiment.folder / "dvc.lock", experiment.name):
                side_by_side(params, with_dvc(experiment.folder))
        print(f"Scores: {folders.metrics}/results.csv\nReport: {folders.report}/index.html")
        print(f"Models and predictions: {folders.build}/runs/")


def write_splits(experiment: Experiment) -> None:
    from lifesent.research.results.external import export_splits

    run_experiment(experiment, ["preprocess"])
    file = Path("data") / f"{experiment.name}-splits.csv"
    export_splits(experiment.params.layout.prepared, experiment.params.folds, ROOT / file)
    print(f"Splits: {file}")


if __name__ == "__main__":
    # DVC runs in other folders.
    for variable in ("LIFESENT_MIRROR", "LIFESENT_CACHE"):
        if os.environ.get(variable):
            os.environ[variable] = str(Path(os.environ[variable]).resolve())
    try:
        sys.exit(main(*sys.argv[1:]))
    except LifesentError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
