"""What one more domain costs `lifelong-linear`, as domains accumulate."""

import time

import numpy as np

from benchmarks.common import Figures, amazon20
from benchmarks.generated import generate
from lifesent.methods.linear.lifelong.method import LifelongLinear
from lifesent.methods.linear.lifelong.settings import LifelongSettings

DOMAINS, REVIEWS = 200, 1000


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
    figures = {"first_20_seconds": first, "last_20_seconds": last, "last_over_first": last / first}
    return {"learning_a_domain": {**figures, "slowest_seconds": max(seconds)}}
