"""The pipeline's stages, from which every dvc.yaml is written."""

from dataclasses import dataclass, field
from pathlib import Path

from lifesent.methods.table import METHODS, method_class
from lifesent.research.jobs.trace import modules_used, reads_only_reviews
from lifesent.research.results import sheets
from lifesent.research.results.pairs import choose_pairs, kind_of
from lifesent.research.runs import FULL_BUDGET
from lifesent.storage.checksums import SOURCE_ROOT, code_files, imports_of
from stages.folders import Folders
from stages.params import Params
from tools import ROOT


@dataclass(frozen=True)
class Stage:
    about: str
    reads: list[Path]
    params: list[str]
    writes: list[Path]
    metrics: list[Path] = field(default_factory=list)
    """Outputs that Git keeps, in place of DVC's cache."""
    watches: str | None = None
    """The kind of user's file that it reads."""
    traces: list[str] = field(default_factory=list)
    """Methods whose code it records."""
    arguments: list[str] = field(default_factory=list)


def stage_table(folders: Folders, params: Params) -> dict[str, Stage]:
    """Every stage, each after those that it needs. `train` stands for one stage a run."""
    build, metrics, report = folders.build, folders.metrics, folders.report
    plain = [method for method in params.methods if reads_only_reviews(method)]
    others = [method for method in params.methods if method not in plain]
    filled = filled_tables(params)
    files = [name for name in sheets.OUTPUT_FILES if name in filled or name not in sheets.OPTIONAL]
    table = {
        "download": Stage(
            "Fetch or read the corpus, one table a domain.",
            reads=[Path("data/starter/reviews.csv")],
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
        "trace_code": Stage(
            "Record the code of each run that reads only reviews, so that it depends on no other.",
            reads=[],
            params=["runs"],
            writes=[build / "inputs" / method for method in plain],
            traces=plain,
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
            traces=others,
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
            reads=[build / "runs", build / "prepared"],
            params=[
                "corpora.${corpus}",
                "split",
                "folds",
                "seeds",
                "bayes",
                "patterns",
                "vectors",
                "runs",
                "evaluation",
            ],
            writes=[],
            metrics=[metrics / name for name in (*files, "manifest.json")],
            arguments=filled,
            watches="predictions",
        ),
        "report": Stage(
            "Write the HTML page, figures and tables.",
            reads=[
                *(metrics / name for name in files if name not in (sheets.SUMMARY_FILE, sheets.PLOT.name)),
                *(build / name for name in ("runs", "prepared", "knowledge")),
            ],
            params=["corpora.${corpus}.text", "folds", "runs", "report"],
            # Not the whole folder: the reports of the corpus's named experiments lie inside the root pipeline's.
            writes=[report / name for name in ("index.html", "images", "tables")],
            watches="speed",
        ),
    }
    unneeded = ([] if plain else ["trace_code"]) + ([] if others else ["vectors", "trace_inputs"])
    return {name: stage for name, stage in table.items() if name not in unneeded}


def filled_tables(params: Params) -> list[str]:
    """The optional tables that these runs will give rows."""
    runs = params.runs
    kinds = {name: kind_of(name, run.method, run.setting) for name, run in runs.items()}
    pairs = choose_pairs(kinds, params.evaluation)
    curves = {name: set(run.budgets) - {FULL_BUDGET} for name, run in runs.items()}
    has_orders = any(run.orders for run in runs.values())
    has_rows = {
        sheets.COMPARISONS: bool(pairs),
        sheets.GAINS: bool(pairs),
        sheets.CURVES: any(curves.values()),
        sheets.CURVE_COMPARISONS: any(curves.get(run, set()) & curves.get(baseline, set()) for run, baseline in pairs),
        sheets.TRANSFER: has_orders,
        sheets.TRANSFER_MATRIX: has_orders,
    }
    return [sheet.name for sheet, filled in has_rows.items() if filled]


def code_of(name: str, stage: Stage) -> list[str]:
    """The source that a stage can import, with a folder in place of its files where it needs them all."""
    scripts = [f"stages/{name}.py", *(["stages/traces.py"] if stage.traces else [])]
    if name == "train":
        # Each run's trace holds its code.
        return scripts
    modules = [module for script in scripts for module in imports_of(ROOT / script)]
    if stage.traces:
        # Any method can be a teacher.
        teachable = not reads_only_reviews(stage.traces[0])
        modules += modules_used(*map(method_class, METHODS if teachable else stage.traces))
    return scripts + library_code(modules)


def library_code(modules: list[str]) -> list[str]:
    """The library's files and folders that these modules can import."""
    needed = {SOURCE_ROOT / path for path in code_files(*modules)}
    return [path.relative_to(SOURCE_ROOT.parent).as_posix() for path in _cover(SOURCE_ROOT / "lifesent", needed)]


def _cover(path: Path, needed: set[Path]) -> list[Path]:
    if not any(file.is_relative_to(path) for file in needed):
        return []
    if all(module in needed or module.name == "__init__.py" for module in path.rglob("*.py")):
        return [path]
    return [part for child in sorted(path.iterdir()) for part in _cover(child, needed)]
