"""Timing, and the reviews that the benchmarks share."""

import csv
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path
from threading import Thread
from typing import Any

import numpy as np
import psutil

from lifesent.compute.parallel import ComputeSettings
from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, SourceReview
from lifesent.corpus.splits import Part
from lifesent.corpus.tables import write_source
from lifesent.research.build_layout import BuildLayout
from lifesent.research.corpora.catalogue import read_public
from lifesent.research.jobs.preprocess import SplitSettings, preprocess
from lifesent.research.protocol import FoldInputs
from lifesent.storage.cache import cache_root
from lifesent.text.encoders.wording import restore_brackets
from lifesent.text.tokenizer import Tokenizer
from lifesent.text.vectors import TYPICAL_SIZE, WordVectors
from lifesent.text.vocabulary import Vocabulary
from tools import ROOT

CORES = 2
Figures = dict[str, Any]
ZIPF_EXPONENT = 1.3
OPINIONS = (["poor", "broke", "awful", "returned"], ["great", "love", "solid", "perfect"])
_STARS = {NEGATIVE: 1, None: 3, POSITIVE: 5}


def best_seconds(contenders: Mapping[str, Callable[[], object]], repeats: int = 3) -> dict[str, float]:
    """Each one's best wall time. They take turns, so a busy moment does not favour one."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(repeats):
        for name, work in contenders.items():
            start = time.perf_counter()
            work()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def best_runs(contenders: Mapping[str, Callable[[], Figures]], repeats: int) -> Figures:
    """The same for commands: each one's shortest times, and the most memory that it took."""
    rounds = [{name: run() for name, run in contenders.items()} for _ in range(repeats)]
    picks = {"seconds": min, "processor_seconds": min, "peak_mb": max}
    return {name: {key: pick(one[name][key] for one in rounds) for key, pick in picks.items()} for name in contenders}


def ratio(run: Figures, other: Figures) -> Figures:
    return {kind: run[kind] / other[kind] for kind in ("seconds", "processor_seconds")}


def run_command(command: Sequence[object], output: Path = Path(os.devnull), **options: Any) -> Figures:
    """A command's wall time, and the processor time and peak memory of it and its workers together.

    Other work on the machine moves processor time far less than the wall clock.
    """
    before, start, peak = os.times(), time.perf_counter(), 0
    with output.open("wb") as printed:
        process = psutil.Popen(list(map(str, command)), stdout=printed, **options)
    # A thread ends when the command does. A wait with a time limit would notice that up to 40 ms late.
    waiting = Thread(target=process.wait)
    waiting.start()
    while waiting.is_alive():
        with suppress(psutil.Error):
            peak = max(peak, sum(member.memory_info().rss for member in (process, *process.children(recursive=True))))
        waiting.join(0.2)
    seconds, after = time.perf_counter() - start, os.times()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return {"seconds": seconds, "processor_seconds": spent, "peak_mb": peak / 2**20}


def run_module(*arguments: object, checkout: Path = ROOT) -> Figures:
    """`python -m` in a checkout, with that checkout's library in place of the installed one."""
    # The first run leaves bytecode, as installing would.
    environment = os.environ | {"PYTHONPATH": str(checkout / "src"), "PYTHONDONTWRITEBYTECODE": ""}
    return run_command([sys.executable, "-m", *arguments], cwd=checkout, env=environment)


run_lifesent = partial(run_module, "lifesent")


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(chain([header], rows))
    return path


def write_export(path: Path, ids: range) -> Path:
    """Real reviews, repeated as needed, with an id, their kind as the product and a date within two years."""
    days = np.random.default_rng(ids.start).integers(730, size=len(ids)).tolist()
    wide = shuffled_corpus("wide")
    reviews = (wide[number % len(wide)] for number in ids)
    rows = (
        (f"r{number}", date(2023, 1, 1) + timedelta(day), review.domain, _STARS[review.label], review.text)
        for number, day, review in zip(ids, days, reviews, strict=True)
    )
    return write_csv(path, ("review_id", "date", "product", "stars", "text"), rows)


@cache
def shuffled_corpus(name: str) -> list[SourceReview]:
    reviews = list(read_public(name, sample=None, seed=0))
    return [reviews[place] for place in np.random.default_rng(0).permutation(len(reviews))]


@cache
def _amazon20() -> FoldInputs:
    layout = BuildLayout(cache_root() / "benchmarks/amazon20")
    write_source(read_public("amazon20", sample=None, seed=0), layout.source)
    preprocess(layout.source, layout.prepared, Tokenizer(pretokenised=True), SplitSettings(), ComputeSettings())
    reviews = {domain: list(layout.prepared.reviews(domain)) for domain in layout.prepared.domains}
    return FoldInputs(0, list(reviews), reviews.__getitem__)


def amazon20(part: Part) -> list[Review]:
    """A part of Amazon(20)'s fold 0, as the experiments split it."""
    return [review for domain in _amazon20().domains for review in _amazon20().part(domain, part)]


def as_typed(review: Review) -> Review:
    """Amazon(20) comes tokenised. This closes up its punctuation again, so that tokenisers have their usual work."""
    return replace(review, text=re.sub(r" (?=[.,;:!?)]|'s\b)|(?<=\() ", "", restore_brackets(review.text)))


def random_vectors(reviews: Sequence[Review]) -> WordVectors:
    """Speed does not depend on the vectors' values."""
    words = Vocabulary.from_reviews(reviews, min_count=2).words
    return WordVectors(words, np.random.default_rng(0).normal(0, TYPICAL_SIZE, (len(words), 300)))


def generate(count: int, words: int, seed: int = 0) -> Iterator[tuple[str, int]]:
    """Distinct made-up reviews and their labels, with a vocabulary that keeps growing, as real text's does.

    An opinion word agrees with the label four times in five.
    """
    random = np.random.default_rng(seed)
    for number in range(count):
        label = int(random.random() < 0.8)
        drawn = list(map(_word, np.minimum(random.zipf(ZIPF_EXPONENT, words), 2_000_000).tolist()))
        opinion = OPINIONS[label if random.random() < 0.8 else 1 - label][number % 4]
        yield f"{' '.join(drawn[: words // 2])} {opinion}. {' '.join(drawn[words // 2 :])} {_word(number)}.", label


@lru_cache(maxsize=1 << 16)
def _word(rank: int) -> str:
    letters = "w"
    while rank:
        rank, letter = divmod(rank, 26)
        letters += chr(ord("a") + letter)
    return letters
