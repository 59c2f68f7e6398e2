"""Timing, and the reviews that the benchmarks share."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from lifesent.compute.parallel import ComputeSettings
from lifesent.corpus.review import Review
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


def best_seconds(contenders: Mapping[str, Callable[[], object]], repeats: int = 3) -> dict[str, float]:
    """Each one's best wall time. They take turns, so a busy moment does not favour one."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(repeats):
        for name, work in contenders.items():
            start = time.perf_counter()
            work()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def run_command(command: Sequence[object], folder: Path | None = None, output: Path = Path(os.devnull)) -> Figures:
    """A command's wall time, and the peak memory of it and its workers together."""
    start, peak = time.perf_counter(), 0
    with output.open("wb") as printed:
        process = psutil.Popen(list(map(str, command)), cwd=folder, stdout=printed)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(member.memory_info().rss for member in (process, *process.children(recursive=True))))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return {"seconds": time.perf_counter() - start, "peak_mb": peak / 2**20}


def run_python(checkout: Path, *arguments: str | Path) -> None:
    """Run Python in a checkout, with that checkout's library in place of the installed one."""
    # The first round leaves bytecode, as installing would.
    environment = os.environ | {"PYTHONPATH": str(checkout / "src"), "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run([sys.executable, *arguments], cwd=checkout, env=environment, check=True, capture_output=True)


def write_ten_reviews(folder: Path) -> Path:
    """A file with the starter's header and first ten reviews."""
    lines = (ROOT / "data/starter/reviews.csv").read_bytes().splitlines(keepends=True)
    file = folder / "ten.csv"
    file.write_bytes(b"".join(lines[:11]))
    return file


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
