"""Each network after a few steps of training, held to committed probabilities.

Hours of training magnify a processor's rounding until it hides a changed equation. Twenty steps do not.
"""

import json
from functools import partial
from pathlib import Path

import numpy as np

from lifesent.corpus.review import Review
from lifesent.corpus.tables import CorpusFolder
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods.table import create
from lifesent.research.protocol import FoldInputs, Protocol
from lifesent.research.runs import Run
from lifesent.text.tokenizer import Tokenizer
from lifesent.text.vectors import TYPICAL_SIZE, WordVectors
from lifesent.text.vocabulary import Vocabulary
from tools import ROOT

TOLERANCE = 1e-5
"""Of any probability. Other instruction sets move one by some 1e-7, and a hundredth more of TSN's π by over 1e-4."""

_REVIEWS_A_DOMAIN, _DIMENSIONS, _DECIMALS = 100, 16, 7
# PyTorch draws other dropout masks on other processors.
_SHORT = {"hidden": 8, "epochs": 1, "batch_size": 4, "learning_rate": 0.01, "dropout": 0.0, "device": "cpu"}
_CARRIED = {"carry_weights": True, "tune_vectors": True}
# A network that carries its weights gets few past domains: after all 19, rounding has grown to a hundredth.
RUNS = {
    "blan-knowledge": Run(method="blan", setting="knowledge"),
    "blan-carried": Run(method="blan", setting="knowledge", past_domains=2, overrides=_CARRIED),
    # At a half, the labels and the teacher could change places unnoticed.
    "tsn-alone": Run(method="tsn", setting="alone", overrides={"pi": 0.3, "temperature": 2.0}),
    "blan-plus-knowledge": Run(method="blan-plus", setting="knowledge", past_domains=1),
    "srk-knowledge": Run(method="srk", setting="knowledge", past_domains=1),
    **{
        f"{name}-alone": Run(method=name, setting="alone") for name in ("nblan", "han", "conv-grnn", "lstm-grnn", "rnn")
    },
}

Probabilities = dict[str, list[float]]


def committed_file(corpus: str) -> Path:
    return ROOT / "metrics/short-networks" / f"{corpus}.json"


def probabilities(corpus: CorpusFolder, tokenizer: Tokenizer, runs: dict[str, Run] = RUNS) -> Probabilities:
    """What each run gives for the held-out reviews of the first domain."""
    inputs, target = _inputs(corpus), corpus.domains[0]
    held_out = inputs.part(target, "test") + inputs.part(target, "validation")
    found = {}
    for name, run in runs.items():
        protocol = Protocol(run, inputs, 0, partial(create, run.method, _SHORT | run.overrides, 0, tokenizer))
        for _, models in protocol.target_models([target]):
            ((_, model),) = models
            found[name] = model.predict_proba(held_out).astype(np.float64).round(_DECIMALS).tolist()
    return found


def differences(file: Path, fresh: Probabilities) -> list[str]:
    """One line for each run that departs from the file."""
    committed = json.loads(file.read_bytes())
    found = []
    for name, now in fresh.items():
        if len(committed.get(name, ())) != len(now):
            found.append(f"short {name}: {file.name} has no probabilities for these reviews")
        elif not (gap := np.abs(np.subtract(committed[name], now)).max()) <= TOLERANCE:
            found.append(f"short {name}: a probability moved by {gap:.2g}, and rounding explains {TOLERANCE:g}")
    return found


def _inputs(corpus: CorpusFolder) -> FoldInputs:
    """Random vectors serve as well as any here, and need no download."""
    samples = {domain: _sample(corpus, domain) for domain in corpus.domains}
    split = FoldInputs(0, corpus.domains, samples.__getitem__)
    train = [review for domain in corpus.domains for review in split.part(domain, "train")]
    words = Vocabulary.from_reviews(train, min_count=2).words
    vectors = WordVectors(words, np.random.default_rng(0).normal(0, TYPICAL_SIZE, (len(words), _DIMENSIONS)))
    return FoldInputs(0, corpus.domains, samples.__getitem__, KnowledgeBase().learn(train), {None: lambda: vectors})


def _sample(corpus: CorpusFolder, domain: str) -> list[tuple[int, Review]]:
    """Reviews with tenths of their own, so that one file serves every experiment on the corpus, whatever its split."""
    reviews = [review for _, review in corpus.reviews(domain) if review.label is not None]
    spread = reviews[:: max(1, len(reviews) // _REVIEWS_A_DOMAIN)][:_REVIEWS_A_DOMAIN]
    return [(position % 10, review) for position, review in enumerate(spread)]
