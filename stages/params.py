"""params.yaml, validated as a whole before any stage does any work."""

import re
from pathlib import Path
from typing import Annotated, Any, Self, TextIO

from pydantic import Field, model_validator
from ruamel.yaml import YAML, YAMLError

from lifesent.compute.parallel import ComputeSettings
from lifesent.config import Config, Distinct, merge, parse, suggest
from lifesent.errors import LifesentError
from lifesent.knowledge.counts import BayesSettings
from lifesent.knowledge.patterns import PatternSettings
from lifesent.methods.table import METHODS, method_class
from lifesent.research.build_layout import BuildLayout
from lifesent.research.corpora.source_settings import SourceSettings
from lifesent.research.jobs.build_vectors import VectorSettings
from lifesent.research.jobs.preprocess import SplitSettings
from lifesent.research.jobs.trace import models_used
from lifesent.research.page.settings import ReportSettings
from lifesent.research.results import committed
from lifesent.research.results.pairs import EvaluationSettings
from lifesent.research.runs import Fold, Run, Seed
from lifesent.text.tokenizer import Tokenizer
from stages.folders import Folders

RECORDED = ("split", "folds", "seeds", "bayes", "patterns", "vectors", "runs", "evaluation")
"""The keys that a manifest records beside the corpus."""
# These names become folders and words of a command.
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_PROJECT = Path(__file__).resolve().parents[1]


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
    results: Annotated[str, Field(pattern=r"^[\w-]+/[\w-]+$")] | None = None
    """Set in a named experiment's generated file: see `Folders`."""

    @property
    def entry(self) -> CorpusEntry:
        return self.corpora[self.corpus]

    @property
    def folders(self) -> Folders:
        return Folders(self.corpus, self.results)

    @property
    def layout(self) -> BuildLayout:
        return BuildLayout(self.folders.build.absolute())

    @property
    def user_files(self) -> dict[str, list[str]]:
        """The files that the parameters name, by the folder of links through which DVC watches them."""
        named: dict[str, list[str | None]] = {
            "corpus": [self.entry.source.path],
            "vectors": [self.vectors.path],
            "predictions": [external.path for external in self.evaluation.external.values()],
            "speed": [self.report.speed],
        }
        return {kind: [path for path in paths if path] for kind, paths in named.items()}

    @property
    def run_folders(self) -> dict[str, Path]:
        return {name: self.layout.run(name) for name in self.runs}

    @property
    def borrowed(self) -> dict[str, Path]:
        """The committed predictions of each name under `evaluation` that is not one of these runs."""
        of_corpus, own = _PROJECT / Folders(self.corpus).metrics, _PROJECT / self.folders.metrics
        names = self.evaluation.to_borrow(self.runs)
        return {name: committed.find(name, of_corpus, own, list(self.runs)) for name in names}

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
        # Looking them up now refuses a misspelt name before anything is trained.
        _ = self.borrowed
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
        models = models_used(run.method, self.settings(name))
        model = models[0]
        if not model.runs_in(run.setting):
            or_carry = ", or set carry_weights" if hasattr(model.settings, "carry_weights") else ""
            remedy = f"Choose one{or_carry if run.is_lifelong else ''}."
            raise ValueError(f"runs.{name}.setting: {run.method} runs {' or '.join(model.supported)}. {remedy}")
        if run.orders and not model.sequential:
            raise ValueError(f"runs.{name}.orders: {run.method} does not learn domains in sequence. Remove it.")
        if run.scored == "final" and not model.sequential:
            raise ValueError(f"runs.{name}.scored: {run.method} does not learn domains in sequence. Remove it.")
        if run.scored == "final" and run.orders > len(run.seeds or self.seeds):
            raise ValueError(f"runs.{name}.orders: with scored: final, each order is a seed. Give {run.orders} seeds.")
        if getattr(model.settings, "ewc", 0) and not model.sequential:
            raise ValueError(f"runs.{name}: ewc holds weights that are carried. Set carry_weights, or remove it.")
        if any(self.entry.source.public in used.corpora_read() for used in models):
            raise ValueError(f"runs.{name}: its adapter has read reviews of {self.corpus}. Remove the adapter.")
        if not set(run.folds or ()) <= set(self.folds):
            raise ValueError(f"runs.{name}.folds: choose among the experiment's folds, {self.folds}.")
        if self.vectors.source == "none" and any(used.uses_vectors for used in models):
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
