"""Scores of raw texts: with NumPy at first, and with compiled loops once there is enough text to repay loading them."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from lifesent.methods.lifelong_linear import features, posterior
from lifesent.methods.lifelong_linear.evidence import FeatureSums
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.text import batching
from lifesent.text.batching import READING_BATCH

COMPILED_AFTER = 5_000_000
"""The characters that NumPy scores in about the time that numba takes to load."""
Score = Callable[[Sequence[str], Sequence[str]], tuple[np.ndarray, np.ndarray]]
_COMPILING = threading.Lock()


class TextScorer:
    """Scores texts for one state of a model. NumPy and the compiled loops give the same bits."""

    def __init__(self, evidence: FeatureSums, settings: LifelongSettings) -> None:
        self.evidence, self._revision, self.settings = evidence, evidence.revision, settings
        self._characters = 0
        self._compiled: Score | None = None
        self._has_numba = True

    def is_for(self, evidence: FeatureSums, settings: LifelongSettings) -> bool:
        return evidence is self.evidence and evidence.revision == self._revision and settings is self.settings

    def expect(self, characters: int) -> None:
        """Load the compiled loops if the text so far, and this much more, will repay it."""
        if self._compiled is None and self._has_numba and self._characters + characters >= COMPILED_AFTER:
            with _COMPILING:
                self._compiled = self._compiled or self._compile()

    def scores(self, texts: Sequence[str], domains: Sequence[str]) -> np.ndarray:
        """The uncalibrated log-odds."""
        compiled = self._compiled_for(texts)
        return compiled(texts, domains)[0] if compiled else self._vectorised(texts, domains)

    def scores_and_known_shares(self, texts: Sequence[str], domains: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """`scores` and `known_shares` together, which the compiled loops find in one pass."""
        compiled = self._compiled_for(texts)
        return compiled(texts, domains) if compiled else (self._vectorised(texts, domains), self.known_shares(texts))

    def known_shares(self, texts: Sequence[str]) -> np.ndarray:
        """The share of each text's words that the model knows."""
        shares = np.zeros(len(texts))
        for batch in batching.batches(texts, READING_BATCH):
            shares[batch] = features.known_shares(texts[batch], self.evidence.index, self.settings.loose_spelling)
        return shares

    def may_be_foreign(self, texts: Sequence[str]) -> np.ndarray:
        """False only for texts that are surely English. Until the compiled loops are loaded, none is ruled out."""
        if self._compiled is None or not texts:
            return np.ones(len(texts), dtype=bool)
        from lifesent.methods.lifelong_linear.compiled_scoring import may_be_foreign

        return may_be_foreign(texts)

    def _vectorised(self, texts: Sequence[str], domains: Sequence[str]) -> np.ndarray:
        scores = np.zeros(len(texts))
        for batch in batching.batches(texts, READING_BATCH):
            design = features.design(texts[batch], domains[batch], self.settings)
            scores[batch] = design.score(posterior.weights(self.evidence, design.keys, self.settings))
        return scores

    def _compiled_for(self, texts: Sequence[str]) -> Score | None:
        """The compiled loops, if these texts and the earlier ones are enough to repay loading them."""
        self._characters += sum(map(len, texts))
        self.expect(0)
        return self._compiled

    def _compile(self) -> Score | None:
        try:
            from lifesent.methods.lifelong_linear.compiled_scoring import CompiledModel
        except ImportError:
            # A bare GPU host may lack numba.
            self._has_numba = False
            return None
        keys = self.evidence.index.keys
        return CompiledModel(keys, posterior.weights(self.evidence, keys, self.settings), self.settings).score
