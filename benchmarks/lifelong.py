"""What one more domain costs `lifelong-linear`, as domains accumulate, and what many domains in one file cost."""

import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.common import Figures, amazon20, generate
from lifesent.analysis.sources import Source
from lifesent.analysis.teaching import teach_folder
from lifesent.methods.lifelong_linear.linear_method import LifelongLinear
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings

DOMAINS, REVIEWS = 200, 1000
FILE_ROWS = 10_000


def measure() -> Figures:
    """Each domain is real reviews, each with some made-up words added so that the vocabulary never stops growing."""
    train, model, seconds = amazon20("train"), LifelongLinear(LifelongSettings()), []
    for number in range(DOMAINS):
        drawn = [train[index] for index in np.random.default_rng(number).choice(len(train), REVIEWS, replace=False)]
        texts = [f"{one.text} {made}" for one, (made, _) in zip(drawn, generate(REVIEWS, 10, number), strict=True)]
        start = time.perf_counter()
        model.learn(texts, [int(bool(one.label)) for one in drawn], f"domain {number}")
        seconds.append(time.perf_counter() - start)
    first, last = float(np.mean(seconds[:20])), float(np.mean(seconds[-20:]))
    one, many = _file_seconds(domains=1), _file_seconds(domains=FILE_ROWS)
    return {
        "learning_a_domain": {"first_20_seconds": first, "last_20_seconds": last},
        "learning_a_file": {"one_domain_seconds": one, "many_domains_seconds": many},
    }


def _file_seconds(domains: int) -> float:
    """To check, learn and save the same reviews, spread over this many domains."""
    reviews = amazon20("train")[:FILE_ROWS]
    rows = [{"text": one.text, "label": one.label, "domain": f"p{row % domains}"} for row, one in enumerate(reviews)]
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        teach_folder(Path(scratch), Source(rows), force=True)
        return time.perf_counter() - start
