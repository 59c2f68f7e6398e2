"""Scores of raw texts: with NumPy at first, and with compiled loops once there is enough text to repay loading them."""

from collections.abc import Callable, Sequence

import numpy as np

from lifesent.methods.linear.lifelong import features, posterior
from lifesent.methods.linear.lifelong.evidence import Evidence
from lifesent.methods.linear.lifelong.settings import LifelongSettings

READING_BATCH = 250_000
"""Characters in a batch. Reading is fastest within the processor's cache."""
COMPILED_AFTER = 5_000_000
"""The characters that NumPy scores in about the time that numba takes to load."""
Score = Callable[[Sequence[str], Sequence[str]], np.ndarray]


class Scorer:
    """For one state of a model. Both paths give the same bits, so no result depends on what was scored before."""

    def __init__(self, evidence: Evidence, settings: LifelongSettings) -> None:
        self._evidence, self._revision, self._settings = evidence, evidence.revision, settings
        self._characters = 0
        self._compiled: Score | None = None

    def is_for(self, evidence: Evidence, settings: LifelongSettings) -> bool:
        return evidence is self._evidence and evidence.revision == self._revision and settings is self._settings

    def __call__(self, texts: Sequence[str], domains: Sequence[str]) -> np.ndarray:
        self._characters += sum(map(len, texts))
        if self._compiled is None and self._characters >= COMPILED_AFTER:
            self._compiled = self._compile()
        score = self._compiled or self._vectorised
        scores = np.zeros(len(texts))
        for batch in features.batches(texts, READING_BATCH):
            scores[batch] = score(texts[batch], domains[batch])
        return scores

    def _vectorised(self, texts: Sequence[str], domains: Sequence[str]) -> np.ndarray:
        design = features.design(texts, domains, self._settings)
        return design.score(posterior.weights(self._evidence, design.keys, self._settings))

    def _compile(self) -> Score:
        try:
            from lifesent.methods.linear.lifelong.compiled import CompiledModel
        except ImportError:
            # A bare GPU host may lack numba.
            return self._vectorised
        keys = self._evidence.index.keys
        return CompiledModel(keys, posterior.weights(self._evidence, keys, self._settings), self._settings).score
