"""Models from other repositories: the splits go out as a CSV, and predictions come back as one."""

import csv
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, repeat
from pathlib import Path

import numpy as np

from lifesent.corpus.review import CLASS_NAMES
from lifesent.corpus.splits import UNUSED, Part, tenths_in
from lifesent.corpus.tables import CorpusFolder
from lifesent.errors import LifesentError
from lifesent.research.results.evaluation_settings import External
from lifesent.research.results.pairs import EXTERNAL
from lifesent.research.results.predictions import PredictionBlock, RunPredictions
from lifesent.research.results.sheets import as_text, write_csv
from lifesent.research.runs import FULL_BUDGET

PARTS: tuple[Part, ...] = ("train", "validation", "test")
_LABELS = {written: label for label, name in enumerate(CLASS_NAMES) for written in (f"{label}", f"{label}.0", name)}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_FAULTS_SHOWN = 5
_LONGEST_CELL = 2**31 - 1

Answers = dict[tuple[str, int, int, int], tuple[int, float]]
"""The predicted label and P(positive), by domain, fold, seed and row."""
TestReviews = dict[tuple[str, int], dict[int, int]]
"""Labels by row, for each domain and fold."""


def export_splits(corpus: CorpusFolder, folds: Sequence[int], out_file: Path) -> None:
    """Write every labelled review that is in use, with its part in each fold."""
    part_of = [{tenth: part for part in PARTS for tenth in tenths_in(part, fold)} for fold in folds]

    def lines() -> Iterator[list[object]]:
        for domain in corpus.domains:
            for batch in corpus.batches(domain, ["row", "text", "label", "tenth"]):
                for row, text, label, tenth in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    if label is not None and tenth != UNUSED:
                        inert = f"'{text}" if text.startswith(_FORMULA_STARTS) else text
                        yield [as_text(domain), row, inert, label, tenth, *(parts[tenth] for parts in part_of)]

    write_csv(out_file, ["domain", "row", "text", "label", "tenth", *(f"fold_{fold}" for fold in folds)], lines())


def read_external(source: External, corpus: CorpusFolder, folds: Collection[int]) -> RunPredictions:
    """Read predictions for some of `folds`. Each seed must predict every test review of those folds exactly once."""
    path = Path(source.path)
    wanted = _test_reviews(corpus, folds)
    answers, faults = _read_answers(path, wanted, corpus.domains, folds)
    covered, seeds = {key[1] for key in answers}, sorted({key[2] for key in answers})
    wanted = {(domain, fold): labels for (domain, fold), labels in wanted.items() if fold in covered}
    if not faults:
        faults = [
            f"row {row} of {domain!r} is missing from fold {fold}, seed {seed}"
            for (domain, fold), labels in wanted.items()
            for seed in seeds
            for row in labels
            if (domain, fold, seed, row) not in answers
        ]
    if faults or not answers:
        more = [f"and {len(faults) - _FAULTS_SHOWN} more"] * (len(faults) > _FAULTS_SHOWN)
        listed = "".join(f"\n  {fault}" for fault in faults[:_FAULTS_SHOWN] + more or ["it has no predictions"])
        raise LifesentError(
            f"{path} does not fit the corpus's splits:{listed}\n"
            "Export them with ./run splits, and predict each test review of a fold once for each seed."
        )
    blocks = {}
    for (domain, fold), labels in sorted(wanted.items()):
        given = np.array([[answers[domain, fold, seed, row] for row in labels] for seed in seeds])
        truth = np.array(list(labels.values()), dtype=np.int8)
        blocks[domain, fold] = PredictionBlock(
            seeds, np.array(list(labels)), truth, given[..., 0].astype(np.int8), given[..., 1]
        )
    return RunPredictions(EXTERNAL, source.setting, {FULL_BUDGET: blocks})


def _test_reviews(corpus: CorpusFolder, folds: Collection[int]) -> TestReviews:
    wanted = {}
    for domain in corpus.domains:
        for fold in folds:
            batches = corpus.part_batches(domain, fold, "test", ["row", "label"])
            if labels := sorted((review["row"], review["label"]) for batch in batches for review in batch.to_pylist()):
                wanted[domain, fold] = dict(labels)
    return wanted


def _read_answers(
    path: Path, wanted: TestReviews, domains: Sequence[str], folds: Collection[int]
) -> tuple[Answers, list[str]]:
    names = {domain: domain for domain in domains} | {as_text(domain): domain for domain in domains}
    answers: Answers = {}
    faults = []
    for line, record in _records(path):
        try:
            if record["domain"] not in names:
                raise ValueError(f"the domain {record['domain']!r} is unknown")
            domain = names[record["domain"]]
            fold, seed, row = (_whole_number(record, column) for column in ("fold", "seed", "row"))
            if fold not in folds:
                raise ValueError(f"no run uses fold {fold}")
            if row not in wanted.get((domain, fold), ()):
                raise ValueError(f"row {row} of {domain!r} is not a test review of fold {fold}")
            if (domain, fold, seed, row) in answers:
                raise ValueError(f"row {row} of {domain!r} is repeated in fold {fold}, seed {seed}")
            answers[domain, fold, seed, row] = _answer(record)
        except ValueError as fault:
            faults.append(f"line {line}: {fault}")
    return answers, faults


def _records(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    # The file may still have the exported text in it, and reviews can be longer than the default limit.
    usual_limit = csv.field_size_limit(_LONGEST_CELL)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            header = file.readline()
            reader = csv.reader(chain([header], file), delimiter=max(",;\t", key=header.count), strict=True)
            columns = ["_".join(name.lower().split()) for name in next(reader, [])]
            if not {"domain", "row", "fold"} <= set(columns) or {"predicted", "p_positive"}.isdisjoint(columns):
                raise LifesentError(
                    f"{path} needs the columns domain, row and fold, with predicted or p_positive. It has {columns}."
                )
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield reader.line_num, dict(zip(columns, chain(map(str.strip, cells), repeat("")), strict=False))
    except (OSError, UnicodeDecodeError, csv.Error) as error:
        raise LifesentError(f"{path} cannot be read ({error}). Give the path of a CSV file in UTF-8.") from None
    finally:
        csv.field_size_limit(usual_limit)


def _whole_number(record: Mapping[str, str], column: str) -> int:
    cell = record.get(column, "0")
    if not cell.isdecimal():
        raise ValueError(f"{column} is {cell!r}, not a whole number")
    return int(cell)


def _answer(record: Mapping[str, str]) -> tuple[int, float]:
    p_positive = math.nan
    if "p_positive" in record:
        try:
            p_positive = float(record["p_positive"])
        except ValueError:
            raise ValueError(f"p_positive is {record['p_positive']!r}, not a number") from None
        if not 0 <= p_positive <= 1:
            raise ValueError(f"p_positive is {record['p_positive']!r}, not between 0 and 1")
    if "predicted" not in record:
        return int(p_positive >= 0.5), p_positive
    if (label := _LABELS.get(record["predicted"].lower())) is None:
        raise ValueError(f"predicted is {record['predicted']!r}, not 0, 1, negative or positive")
    return label, p_positive
