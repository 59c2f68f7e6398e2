"""The pipeline's stages, from which every dvc.yaml is written."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote

from lifesent.research.jobs.trace import reads_only_reviews
from lifesent.research.results import committed, sheets
from lifesent.research.results.pairs import choose_pairs, kind_of
from lifesent.research.runs import FULL_BUDGET
from stages.folders import Folders
from stages.params import RECORDED, Params

BORROWED = "borrowed"


@dataclass(frozen=True)
class Stage:
    about: str
    reads: list[Path]
    params: list[str]
    writes: list[Path]
    uncached: list[Path] = field(default_factory=list)
    """Outputs that DVC's cache does not hold: metrics, which Git keeps, and checksums of code."""
    watches: str | None = None
    """The kind of user's file that it reads."""
    arguments: list[str] = field(default_factory=list)


def stage_table(folders: Folders, params: Params) -> dict[str, Stage]:
    """Every stage, each after those that it needs. `train` stands for one stage a run."""
    build, metrics, report = folders.build, folders.metrics, folders.report
    plain = [method for method in params.methods if reads_only_reviews(method)]
    others = [method for method in params.methods if method not in plain]
    # A teacher's code is part of its student's. Any other method names its teacher under `runs`.
    teachers = ["methods.tsn"] if "tsn" in params.methods else []
    filled = filled_tables(params)
    files = [name for name in sheets.OUTPUT_FILES if name in filled or name not in sheets.OPTIONAL]
    # The root pipeline's folder of metrics holds those of its corpus's named experiments too.
    tables = [metrics] if params.results else [metrics / name for name in (*files, sheets.PREDICTIONS)]
    table = {
        "trace_code": Stage(
            "Record the code of each stage, and of each run that reads only reviews, so that it depends on no other.",
            reads=[],
            params=["corpora.${corpus}.source", "runs", *teachers],
            writes=[build / "inputs" / method for method in plain],
            uncached=[build / "code"],
        ),
        "download": Stage(
            "Fetch or read the corpus, one table a domain.",
            reads=[] if params.results and params.entry.source.public else [Path("data/starter/reviews.csv")],
            params=["corpora.${corpus}.source"],
            writes=[build / "source"],
            watches="corpus",
        ),
        "preprocess": Stage(
            "Split into sentences and tokens, and assign each review to a tenth.",
            reads=[build / "source"],
            params=["corpora.${corpus}.text", "split"],
            writes=[build / "prepared"],
        ),
        "fit_bayes": Stage(
            "Count each domain's words (Eq. 1).",
            reads=[build / "prepared"],
            params=["folds", "bayes"],
            writes=[build / "bayes"],
        ),
        "mine_patterns": Stage(
            "Find the words whose polarity is frequent among each target's past domains.",
            reads=[build / "bayes"],
            params=["folds", "patterns"],
            writes=[build / "patterns"],
        ),
        "assemble_knowledge": Stage(
            "Build the knowledge base (Eq. 2) and its table of words.",
            reads=[build / "prepared", build / "bayes", build / "patterns"],
            params=["folds"],
            writes=[build / "knowledge"],
        ),
        "vectors": Stage(
            "Train or load word vectors for the words of the training reviews.",
            reads=[build / "prepared"],
            params=["folds", "vectors"],
            writes=[build / "vectors"],
            watches="vectors",
        ),
        "trace_inputs": Stage(
            "Record the code, knowledge and vectors that each other run reads.",
            reads=[build / "prepared", build / "bayes", build / "knowledge", build / "vectors"],
            params=["folds", "runs", *(f"methods.{method}" for method in others)],
            writes=[build / "inputs" / method for method in others],
        ),
        "train": Stage(
            "Train one run.",
            reads=[build / "prepared", build / "inputs/${item.method}/${key}.json"],
            params=["corpora.${corpus}.text", "folds", "seeds", "methods.${item.method}", "runs.${key}"],
            writes=[build / "runs/${key}"],
            arguments=["${key}"],
        ),
        "evaluate": Stage(
            "Score and compare the runs.",
            reads=[build / "runs", build / "prepared", *borrowed_links(params)],
            params=["corpora.${corpus}", *RECORDED],
            writes=[],
            uncached=[metrics / name for name in (*files, "manifest.json", sheets.BY_RUN, sheets.PREDICTIONS)],
            arguments=filled,
            watches="predictions",
        ),
        "report": Stage(
            "Write the HTML page, figures and tables.",
            reads=[*tables, *(build / name for name in ("runs", "prepared", "knowledge"))],
            params=["corpora.${corpus}.text", "folds", "runs", "report"],
            # Not the whole folder: the reports of the corpus's named experiments lie inside the root pipeline's.
            writes=[report / name for name in ("index.html", "images", "tables")],
            watches="speed",
        ),
    }
    if params.results:
        # A named experiment has these folders to itself, and every DVC command loads every output of every pipeline.
        table["evaluate"] = replace(table["evaluate"], uncached=[metrics], arguments=[])
        table["report"] = replace(table["report"], writes=[report])
    unneeded = [] if others else ["vectors", "trace_inputs"]
    return {name: stage for name, stage in table.items() if name not in unneeded}


def borrowed_links(params: Params) -> dict[Path, Path]:
    """The links through which `evaluate` depends on other experiments' predictions, with their targets.

    If it named the files, which are outputs of those experiments, `dvc repro` would go upstream and train them.
    """
    folder = params.folders.links / BORROWED
    return {folder / f"{quote(name, safe='')}.json": file for name, file in params.borrowed.items()}


def filled_tables(params: Params) -> list[str]:
    """The optional tables that these runs will give rows."""
    runs = params.runs
    kinds = {name: kind_of(name, run.method, run.setting) for name, run in runs.items()}
    curves = {name: set(run.budgets) - {FULL_BUDGET} for name, run in runs.items()}
    for name, file in params.borrowed.items():
        stored = committed.load(file)
        kinds[name] = kind_of(name, stored.about["method"], stored.about["setting"])
        curves[name] = {answers.budget for answers in stored.answers} - {FULL_BUDGET}
    pairs = choose_pairs(kinds, params.evaluation)
    has_orders = any(run.orders for run in runs.values())
    has_rows = {
        sheets.COMPARISONS: bool(pairs),
        sheets.GAINS: bool(pairs),
        sheets.CURVES: any(curves.values()),
        sheets.CURVE_COMPARISONS: any(curves.get(run, set()) & curves.get(baseline, set()) for run, baseline in pairs),
        sheets.TRANSFER: has_orders,
        sheets.TRANSFER_MATRIX: has_orders,
        sheets.STORAGE: any(run.scored == "final" for run in runs.values()),
    }
    return [sheet.name for sheet, filled in has_rows.items() if filled]
