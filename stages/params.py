"""params.yaml, validated as a whole before any stage does any work."""

import re
from pathlib import Path
from typing import Annotated, Any, Self, TextIO

from pydantic import Field, model_validator
from ruamel.yaml import YAML, YAMLError

from lifesent.config import Config, Distinct, merge, parse, suggest
from lifesent.errors import LifesentError
from lifesent.evaluation.runs import Fold, Run, Seed
from lifesent.evaluation.settings import EvaluationSettings
from lifesent.knowledge.counts import BayesSettings
from lifesent.knowledge.patterns import PatternSettings
from lifesent.methods.table import METHODS, method_class
from lifesent.parallel import ComputeSettings
from lifesent.pipeline.download import SourceSettings
from lifesent.pipeline.layout import Layout
from lifesent.pipeline.preprocess import SplitSettings
from lifesent.pipeline.trace import methods_used
from lifesent.pipeline.vectors import VectorSettings
from lifesent.report.settings import ReportSettings
from lifesent.text.tokenizer import Tokenizer

# These names become folders and words of a command.
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")


class CorpusEntry(Config):
    source: SourceSettings
    text: Tokenizer


class Params(Config):
    corpus: str
    corpora: dict[str, CorpusEntry]
    split: SplitSettings
    folds: Annotated[Distinct[Fold], Field(min_length=1)]
    seeds: Annotated[Distinct[Seed], Field(min_length=1)]
    bayes: BayesSettings
    patterns: PatternSettings
    vectors: VectorSettings
    methods: dict[str, dict[str, Any]]
    runs: Annotated[dict[str, Run], Field(min_length=1)]
    evaluation: EvaluationSettings
    report: ReportSettings
    compute: ComputeSettings

    @property
    def entry(self) -> CorpusEntry:
        return self.corpora[self.corpus]

    @property
    def layout(self) -> Layout:
        return Layout(Path("data/build", self.corpus).absolute())

    @property
    def metrics(self) -> Path:
        return Path("metrics") / self.corpus

    @property
    def run_folders(self) -> dict[str, Path]:
        return {name: self.layout.run(name) for name in self.runs}

    def run(self, name: str) -> Run:
        """A run with its folds and seeds filled in."""
        if name not in self.runs:
            raise LifesentError(f"There is no run named {name}. {suggest(name, list(self.runs))}")
        run = self.runs[name]
        return run.model_copy(update={"folds": run.folds or self.folds, "seeds": run.seeds or self.seeds})

    def settings(self, name: str) -> Config:
        run = self.run(name)
        values = merge(self.methods[run.method], run.overrides)
        return parse(method_class(run.method).Settings, values, f"runs.{name}.overrides")

    @model_validator(mode="after")
    def _check(self) -> Self:
        for section, names in (("corpora", self.corpora), ("runs", self.runs)):
            for name in names:
                if not _PLAIN_NAME.fullmatch(name):
                    raise ValueError(
                        f"{section}.{name}: start the name with a letter, then use letters, digits, - or _."
                    )
        if self.corpus not in self.corpora:
            raise ValueError(f"corpus: {self.corpus} is not under corpora. {suggest(self.corpus, list(self.corpora))}")
        if self.entry.source.has_fixed_fold and self.folds != [0]:
            raise ValueError(f"folds: {self.corpus} has one published test set. Use [0].")
        for method, settings in self.methods.items():
            self._check_method(method, settings)
        for name, run in self.runs.items():
            self._check_run(name, run)
        self.evaluation.check_names(self.runs)
        return self

    def _check_method(self, method: str, settings: dict[str, Any]) -> None:
        if method not in METHODS:
            raise ValueError(f"methods.{method}: there is no such method. {suggest(method, list(METHODS))}")
        parse(method_class(method).Settings, settings, f"methods.{method}")
        # dvc.yaml watches the teachers in `runs`, and tsn's.
        if method != "tsn" and settings.get("teacher"):
            raise ValueError(f"methods.{method}.teacher: give this teacher in a run's overrides instead.")

    def _check_run(self, name: str, run: Run) -> None:
        if run.method not in self.methods:
            remedy = f"Add `{run.method}: {{}}` there." if run.method in METHODS else suggest(run.method, list(METHODS))
            raise ValueError(f"runs.{name}.method: {run.method} is not under methods. {remedy}")
        kind = method_class(run.method)
        if run.setting not in kind.supported:
            raise ValueError(f"runs.{name}.setting: {run.method} runs {' or '.join(kind.supported)}. Choose one.")
        if run.orders and not kind.sequential:
            raise ValueError(f"runs.{name}.orders: {run.method} does not learn domains in sequence. Remove it.")
        if not set(run.folds or ()) <= set(self.folds):
            raise ValueError(f"runs.{name}.folds: choose among the experiment's folds, {self.folds}.")
        methods = methods_used(run.method, self.settings(name))
        if self.vectors.source == "none" and any(method.uses_vectors for method in methods):
            raise ValueError(f"runs.{name}: it needs word vectors, but vectors.source is none. Choose a source.")


def read_yaml(path: Path | TextIO) -> Any:
    """YAML 1.2, as DVC reads it: `1e-3` is a number."""
    try:
        return YAML(typ="safe", pure=True).load(path)
    except (YAMLError, OSError) as error:
        raise LifesentError(f"{path} cannot be read: {error}") from None


def check_params(values: Any, origin: object) -> Params:
    try:
        return parse(Params, values, "")
    except LifesentError as error:
        raise LifesentError(f"{origin}: {error}") from None


def load_params(path: Path = Path("params.yaml")) -> Params:
    return check_params(read_yaml(path), path)
