"""Each run's answers as a small file for Git, from which any experiment on the same reviews can score it again.

A file has no text, labels or rows: the corpus gives those, and two checksums say which corpus. It has no test
probabilities either, since their last digits differ between processors.
"""

import math
import shutil
from base64 import b64decode, b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote, unquote

import numpy as np
from pydantic import BaseModel

from lifesent.config import suggest
from lifesent.corpus.review import NEGATIVE, NEUTRAL, POSITIVE
from lifesent.errors import LifesentError
from lifesent.research.results.held_out import HeldOut
from lifesent.research.results.predictions import Blocks, PredictionBlock, Replicate, RunPredictions
from lifesent.research.results.sheets import PREDICTIONS
from lifesent.research.runs import FULL_BUDGET
from lifesent.storage.atomic import write_json

PUBLISHED = "published"
"""The folder of a corpus's main experiment. metrics/CORPUS/ itself belongs to the root pipeline."""


class Answers(BaseModel):
    """One part of a fold. Each string is one seed's: in Base64, a bit for each review, by domain and then row."""

    part: Literal["test", "validation"]
    budget: str
    fold: int
    seeds: list[int]
    positive: list[str]
    neutral: list[str] = []
    tuned_positive: list[str] = []
    thresholds: list[float] = []


class CommittedRun(BaseModel):
    about: dict[str, Any]
    checksums: dict[str, str]
    ece: float | None = None
    answers: list[Answers]


def file_of(metrics: Path, run: str) -> Path:
    return metrics / PREDICTIONS / f"{quote(run, safe='')}.json"


def find(name: str, of_corpus: Path, own: Path, runs: list[str]) -> Path:
    """The file of RUN or FOLDER/RUN, in a corpus's folder of metrics but not in `own`. `runs` are for the error."""
    files = sorted(file for file in of_corpus.glob(f"**/{PREDICTIONS}/*.json") if file.parents[1] != own)
    known = {f"{file.parents[1].name}/{unquote(file.stem)}": file for file in files}
    for whole in (name, f"{PUBLISHED}/{name}"):
        if whole in known:
            return known[whole]
    matches = [whole for whole in known if whole.partition("/")[2] == name]
    if len(matches) > 1:
        raise LifesentError(f"evaluation names {name!r}, which several experiments have. Write {' or '.join(matches)}.")
    if not matches:
        others = list(known) if "/" in name else [whole.partition("/")[2] for whole in known]
        raise LifesentError(
            f"evaluation names {name!r}, which is not a run, nor among the committed predictions of {of_corpus.name}. "
            + suggest(name, list(dict.fromkeys([*runs, *others])))
        )
    return known[matches[0]]


def require_fit(name: str, run: RunPredictions, held_out: HeldOut) -> None:
    """Stop unless the run's predictions are of this corpus's reviews."""
    for part, _, blocks in _parts(run):
        for fold in sorted({fold for _, fold in blocks}):
            own = {domain: (block.rows, block.labels) for (domain, at), block in blocks.items() if at == fold}
            wanted = held_out.reviews(fold, part)
            for domain in sorted(own | wanted):
                if not np.array_equal(own.get(domain, ()), wanted.get(domain, ())):
                    raise LifesentError(
                        f"{name} has other {part} reviews of {domain!r} in fold {fold} than the corpus has, so it was "
                        "trained on an older one. Train it again, with ./run."
                    )


def write_all(metrics: Path, runs: Mapping[str, RunPredictions], held_out: HeldOut) -> None:
    shutil.rmtree(metrics / PREDICTIONS, ignore_errors=True)
    for name, run in runs.items():
        answers = [
            _packed(run, part, budget, fold, [blocks[key] for key in sorted(blocks) if key[1] == fold])
            for part, budget, blocks in _parts(run)
            for fold in sorted({fold for _, fold in blocks})
        ]
        stored = CommittedRun(about=run.about, checksums=held_out.checksums, ece=run.ece, answers=answers)
        write_json(file_of(metrics, name), stored.model_dump(exclude_defaults=True))


def load(file: Path) -> CommittedRun:
    try:
        return CommittedRun.model_validate_json(file.read_bytes())
    except (OSError, ValueError):
        raise _unreadable(file) from None


def read(file: Path, held_out: HeldOut) -> RunPredictions:
    stored = load(file)
    for what, setting in (("corpus", "its source"), ("split", "split.seed")):
        if stored.checksums.get(what) != held_out.checksums[what]:
            raise LifesentError(
                f"{file} holds predictions for another {what}, so they cannot be compared with these runs. Give the "
                f"corpus {setting} as in the manifest.json of that experiment, or train the run here."
            )
    parts: dict[tuple[str, str], Blocks] = {}
    thresholds: dict[Replicate, float] = {}
    for answers in stored.answers:
        try:
            parts.setdefault((answers.part, answers.budget), {}).update(_unpacked(answers, held_out))
        except ValueError:
            raise _unreadable(file) from None
        thresholds |= {(answers.fold, seed): at for seed, at in zip(answers.seeds, answers.thresholds, strict=False)}
    parts = {key: dict(sorted(blocks.items())) for key, blocks in parts.items()}
    test = {budget: blocks for (part, budget), blocks in parts.items() if part == "test"}
    return RunPredictions(stored.about, test, parts.get(("validation", FULL_BUDGET), {}), thresholds, stored.ece)


def rounded(threshold: float) -> float:
    """To two digits of its distance from 0 or 1, as naive Bayes may need 0.9999987."""
    nearest = min(threshold, 1 - threshold)
    return round(threshold, 1 - math.floor(math.log10(nearest))) if nearest else threshold


def _unreadable(file: Path) -> LifesentError:
    return LifesentError(f"{file} is not a whole file of predictions. Restore it from Git, or run its experiment.")


def _parts(run: RunPredictions) -> list[tuple[Literal["test", "validation"], str, Blocks]]:
    return [("validation", FULL_BUDGET, run.validation), *(("test", *item) for item in sorted(run.test.items()))]


def _packed(
    run: RunPredictions, part: Literal["test", "validation"], budget: str, fold: int, blocks: list[PredictionBlock]
) -> Answers:
    seeds = blocks[0].seeds
    predicted, *tuned = np.concatenate([block.answers for block in blocks], axis=-1)
    return Answers(
        part=part,
        budget=budget,
        fold=fold,
        seeds=seeds,
        positive=_strings(predicted == POSITIVE),
        neutral=_strings(predicted == NEUTRAL) if (predicted == NEUTRAL).any() else [],
        tuned_positive=_strings(tuned[0] == POSITIVE) if tuned else [],
        thresholds=[rounded(run.thresholds[fold, seed]) for seed in seeds] if tuned else [],
    )


def _unpacked(answers: Answers, held_out: HeldOut) -> Blocks:
    reviews = held_out.reviews(answers.fold, answers.part)
    ends = np.cumsum([len(rows) for rows, _ in reviews.values()])

    def bits(strings: list[str]) -> np.ndarray:
        packed = np.array([np.frombuffer(b64decode(string, validate=True), np.uint8) for string in strings])
        return np.unpackbits(packed.reshape(len(answers.seeds), math.ceil(ends[-1] / 8)), axis=1, count=ends[-1])

    def by_domain(positive: list[str]) -> list[np.ndarray]:
        classes = np.where(bits(positive), POSITIVE, NEGATIVE).astype(np.int8)
        if answers.neutral:
            classes[bits(answers.neutral) > 0] = NEUTRAL
        return np.split(classes, ends[:-1], axis=1)

    tuned = by_domain(answers.tuned_positive) if answers.tuned_positive else [None] * len(reviews)
    return {
        (domain, answers.fold): PredictionBlock(answers.seeds, *reviews[domain], own, np.full(own.shape, np.nan), other)
        for domain, own, other in zip(reviews, by_domain(answers.positive), tuned, strict=True)
    }


def _strings(bits: np.ndarray) -> list[str]:
    return [b64encode(row).decode() for row in np.packbits(bits, axis=1)]
