"""The verbs of ./run."""

import os
import subprocess
import sys
from pathlib import Path

from filelock import FileLock, Timeout

from lifesent.errors import LifesentError
from stages.params import load_params
from tools import ROOT
from tools.experiments import STARTER, Experiment, load_experiment
from tools.workspace import Workspace, publish


def main(verb: str = STARTER, *arguments: str) -> int:
    if verb.startswith("-"):
        verb, arguments = STARTER, (verb, *arguments)
    match verb:
        case "starter":
            params = load_params()
            if arguments or params.layout.root.exists():
                return python("dvc", "repro", *arguments)
            # A first build has every run to train, so it uses all cores.
            Workspace(ROOT).reproduce(params)
        case "test":
            return python("pytest", *(arguments or ["-n", "auto", "--dist", "loadgroup"]))
        case "lint":
            return python("ruff", "check") | python("ruff", "format", "--check") | python("mypy")
        case "bench":
            return python("benchmarks", *arguments)
        case "packaged-model":
            return python("tools.packaged_model", *arguments)
        case "docs":
            return python("tools.doc_tables")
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


def run_experiment(experiment: Experiment, arguments: tuple[str, ...]) -> Path:
    params = experiment.params
    workspace = Workspace(ROOT / ".cache/experiments" / experiment.name)
    try:
        with FileLock(f"{workspace.folder}.lock", timeout=0):
            workspace.set_up(experiment.values, ROOT / ".dvc/cache")
            workspace.link_inputs(experiment.values)
            if arguments:
                workspace.dvc("repro", *arguments)
            else:
                workspace.reproduce(params)
    except Timeout:
        raise LifesentError(f"{experiment.name} is already running. Wait for it to finish.") from None
    if not arguments or {"evaluate", "report"} & set(arguments):
        for kind in ("metrics", "reports"):
            publish(workspace.folder / kind / params.corpus, ROOT / kind / experiment.results)
        print(f"Scores: metrics/{experiment.results}/results.csv\nReport: reports/{experiment.results}/index.html")
        print(f"Models and predictions: {workspace.folder.relative_to(ROOT)}/data/build/{params.corpus}/runs/")
    return workspace.folder


def write_splits(experiment: Experiment) -> None:
    from lifesent.corpus.tables import CorpusFolder
    from lifesent.evaluation.evaluate import export_splits

    params = experiment.params
    prepared = run_experiment(experiment, ("preprocess",)) / params.layout.prepared.path.relative_to(Path.cwd())
    file = Path("data") / f"{experiment.name}-splits.csv"
    export_splits(CorpusFolder(prepared), params.folds, ROOT / file)
    print(f"Splits: {file}")


if __name__ == "__main__":
    # Stages run in other folders.
    for variable in ("LIFESENT_MIRROR", "LIFESENT_CACHE"):
        if os.environ.get(variable):
            os.environ[variable] = str(Path(os.environ[variable]).resolve())
    try:
        sys.exit(main(*sys.argv[1:]))
    except LifesentError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
