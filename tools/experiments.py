"""Named experiments: changes to params.yaml, kept as short overlays in experiments/."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from lifesent.config import Config, merge, parse, suggest
from lifesent.errors import LifesentError
from lifesent.research.results.committed import PUBLISHED
from stages.params import Params, check_params, read_yaml
from tools import EXPERIMENTS, ROOT, experiment_names

STARTER = "starter"


class ExperimentFile(Config):
    about: str
    time: str
    extends: str | None = None
    anchors: dict[str, Any] = Field(default_factory=dict)
    """A place for YAML anchors. It is otherwise ignored."""
    params: dict[str, Any]


@dataclass(frozen=True)
class Experiment:
    name: str
    values: dict[str, Any]
    """A whole params.yaml."""

    @cached_property
    def params(self) -> Params:
        return check_params(self.values, "params.yaml" if self.name == STARTER else f"experiments/{self.name}.yaml")

    @property
    def folder(self) -> Path:
        """Where its dvc.yaml, params.yaml and dvc.lock are."""
        return ROOT if self.name == STARTER else EXPERIMENTS / self.name


def load_experiment(name: str) -> Experiment:
    values = _values(name, [])
    if name == STARTER:
        return Experiment(name, values)
    corpus = values["corpus"]
    folder = PUBLISHED if name == corpus else name.removeprefix(f"{corpus}-")
    whole = Experiment(name, values | {"results": f"{corpus}/{folder}"})
    # Without the corpora and methods that it does not use, most edits of params.yaml leave its file as it is.
    used = {run.method for run in whole.params.runs.values()}
    own = {
        "corpora": {corpus: whole.values["corpora"][corpus]},
        "methods": {method: settings for method, settings in whole.values["methods"].items() if method in used},
    }
    return Experiment(name, whole.values | own)


def _values(name: str, extended_by: list[str]) -> dict[str, Any]:
    if name == STARTER:
        return read_yaml(ROOT / "params.yaml")
    if name not in experiment_names():
        raise LifesentError(f"There is no experiment named {name}. {suggest(name, experiment_names())}")
    if name in extended_by:
        raise LifesentError(f"experiments/{name}.yaml extends itself. Remove one `extends`.")
    file = parse(ExperimentFile, read_yaml(EXPERIMENTS / f"{name}.yaml"), f"experiments/{name}.yaml")
    inherited = _values(file.extends or STARTER, [*extended_by, name])
    if "runs" in file.params:
        # Its runs replace the others, and so the pairs of those runs go too.
        inherited = {**inherited, "runs": {}, "evaluation": {**inherited["evaluation"], "comparisons": []}}
    values = merge(inherited, file.params)
    narrowed = {name: _on_folds(run, values["folds"]) for name, run in inherited["runs"].items()}
    return merge(values, {"runs": narrowed})


def _on_folds(run: dict[str, Any], folds: list[int]) -> dict[str, Any]:
    """An inherited run keeps those of its folds that the experiment has."""
    shared = [fold for fold in run.get("folds") or [] if fold in folds]
    return {**run, "folds": shared} if shared else run
