"""Named experiments: changes to params.yaml, kept in experiments/."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from lifesent.config import Config, merge, parse, suggest
from lifesent.errors import LifesentError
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

    @property
    def params(self) -> Params:
        return check_params(self.values, "params.yaml" if self.name == STARTER else f"experiments/{self.name}.yaml")

    @property
    def results(self) -> Path:
        """Its folder under metrics/ and reports/: the corpus's own for a main experiment, else one inside that."""
        corpus = self.params.corpus
        return Path(corpus) if self.name in (STARTER, corpus) else Path(corpus, self.name.removeprefix(f"{corpus}-"))


def load_experiment(name: str) -> Experiment:
    return Experiment(name, _values(name, []))


def _values(name: str, extended_by: list[str]) -> dict[str, Any]:
    if name == STARTER:
        return read_yaml(ROOT / "params.yaml")
    if name not in experiment_names():
        raise LifesentError(f"There is no experiment named {name}. {suggest(name, experiment_names())}")
    if name in extended_by:
        raise LifesentError(f"experiments/{name}.yaml extends itself. Remove one `extends`.")
    file = parse(ExperimentFile, read_yaml(EXPERIMENTS / f"{name}.yaml"), f"experiments/{name}.yaml")
    values = merge(_values(file.extends or STARTER, [*extended_by, name]), file.params)
    return {**values, "runs": file.params.get("runs", values["runs"])}
