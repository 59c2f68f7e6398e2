"""Models from other repositories: the splits go out as a CSV, and predictions come back as one."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Literal

import pandas as pd
from pydantic import BaseModel, BeforeValidator, Field, NonNegativeInt, ValidationError

from lifesent.corpus.review import CLASS_NAMES, NEUTRAL
from lifesent.corpus.splits import UNUSED, Part, tenths_in
from lifesent.corpus.tables import CorpusFolder
from lifesent.errors import LifesentError
from lifesent.research.results.held_out import HeldOut
from lifesent.research.results.pairs import EXTERNAL, External
from lifesent.research.results.predictions import RunPredictions, from_table
from lifesent.research.results.sheets import as_text, write_csv
from lifesent.research.runs import FULL_BUDGET, PAPER_THRESHOLD

PARTS: tuple[Part, ...] = ("train", "validation", "test")
_CLASSES = (*CLASS_NAMES, "neutral")
_LABELS = {written: label for label, name in enumerate(_CLASSES) for written in (f"{label}", f"{label}.0", name)}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_FAULTS_SHOWN = 5


def export_splits(corpus: CorpusFolder, folds: Sequence[int], out_file: Path) -> None:
    """Write every labelled review that is in use, with its part in each fold, and its aspect if it has one."""
    part_of = [{tenth: part for part in PARTS for tenth in tenths_in(part, fold)} for fold in folds]
    aspects = (pd.read_parquet(corpus.file(domain), columns=["aspect"])["aspect"] for domain in corpus.domains)
    texts = ["text", "aspect"] if any((column != "").any() for column in aspects) else ["text"]

    def lines() -> Iterator[list[object]]:
        for domain in corpus.domains:
            for batch in corpus.batches(domain, ["row", *texts, "label", "is_neutral", "tenth"]):
                for review in batch.to_pylist():
                    label, tenth = NEUTRAL if review["is_neutral"] else review["label"], review["tenth"]
                    if label is not None and tenth != UNUSED:
                        inert = (_inert(review[column]) for column in texts)
                        yield [as_text(domain), review["row"], *inert, label, tenth, *(one[tenth] for one in part_of)]

    write_csv(out_file, ["domain", "row", *texts, "label", "tenth", *(f"fold_{fold}" for fold in folds)], lines())


def _inert(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


class _Answer(BaseModel):
    """A line of predictions."""

    domain: str
    fold: NonNegativeInt
    row: int
    seed: NonNegativeInt = 0
    p_positive: Annotated[float, Field(ge=0, le=1)] = math.nan
    predicted: Annotated[Literal[0, 1, 2], BeforeValidator(lambda cell: _LABELS.get(cell.lower(), cell))] | None = None


def read_external(source: External, held_out: HeldOut, folds: Collection[int]) -> RunPredictions:
    """Read predictions for some of `folds`. Each seed must predict every test review of those folds exactly once.

    If any validation review is given, the same holds for those.
    """
    path = Path(source.path)
    names = {domain: domain for domain in held_out.domains} | {as_text(domain): domain for domain in held_out.domains}
    known = {
        (domain, fold, row): {"domain": domain, "part": part, "budget": FULL_BUDGET, "label": label}
        for fold, part in product(folds, PARTS[1:])
        for domain, (rows, labels) in held_out.reviews(fold, part).items()
        for row, label in zip(rows.tolist(), labels.tolist(), strict=True)
    }
    answers, faults = {}, []
    for line, record in _records(path):
        try:
            one = _Answer.model_validate(record)
        except ValidationError as error:
            faults += [f"line {line}: {bad['loc'][0]} is {bad['input']!r}. {bad['msg']}" for bad in error.errors()]
            continue
        domain = names.get(one.domain, one.domain)
        review = (domain, one.fold, one.row)
        if one.domain not in names:
            faults.append(f"line {line}: the domain {domain!r} is unknown")
        elif one.fold not in folds:
            faults.append(f"line {line}: no run uses fold {one.fold}")
        elif review not in known:
            faults.append(f"line {line}: row {one.row} of {domain!r} is not held out in fold {one.fold}")
        elif (review, one.seed) in answers:
            faults.append(f"line {line}: row {one.row} of {domain!r} is repeated in fold {one.fold}, seed {one.seed}")
        else:
            predicted = int(one.p_positive >= PAPER_THRESHOLD) if one.predicted is None else one.predicted
            answers[review, one.seed] = dict(one) | known[review] | {"predicted": predicted}
    covered, seeds = {review[1] for review, _ in answers}, sorted({seed for _, seed in answers})
    parts = {"test", *(answer["part"] for answer in answers.values())}
    faults = faults or [
        f"row {row} of {domain!r} is missing from fold {fold}, seed {seed}"
        for seed, ((domain, fold, row), about) in product(seeds, known.items())
        if fold in covered and about["part"] in parts and ((domain, fold, row), seed) not in answers
    ]
    if faults or not answers:
        more = [f"and {len(faults) - _FAULTS_SHOWN} more"] * (len(faults) > _FAULTS_SHOWN)
        listed = "".join(f"\n  {fault}" for fault in faults[:_FAULTS_SHOWN] + more or ["it has no predictions"])
        raise LifesentError(
            f"{path} does not fit the corpus's splits:{listed}\n"
            "Export them with ./run splits, and predict each test review of a fold once for each seed. Give all of "
            "its validation reviews too, or none."
        )
    return from_table({"method": EXTERNAL, "setting": source.setting}, pd.DataFrame(answers.values()), path)


def _records(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each line that is not blank, numbered as in a spreadsheet."""
    try:
        with path.open(encoding="utf-8") as file:
            separator = max(",;\t", key=file.readline().count)
        table = pd.read_csv(path, sep=separator, dtype=str, na_filter=False, skip_blank_lines=False, index_col=False)
    except (OSError, ValueError) as error:
        raise LifesentError(f"{path} cannot be read ({error}). Give the path of a CSV file in UTF-8.") from None
    columns = ["_".join(name.lower().split()) for name in table]
    if not {"domain", "row", "fold"} <= set(columns) or {"predicted", "p_positive"}.isdisjoint(columns):
        needed = "domain, row and fold, with predicted or p_positive"
        raise LifesentError(f"{path} needs the columns {needed}. It has {columns}.")
    for line, cells in enumerate(table.itertuples(index=False), start=2):
        if any(map(str.strip, cells)):
            yield line, dict(zip(columns, map(str.strip, cells), strict=True))
