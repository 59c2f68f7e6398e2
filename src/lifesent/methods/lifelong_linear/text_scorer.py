"""Scores of raw texts, and which of them a model cannot read.

NumPy does the work at first, and compiled loops once there is enough text to repay loading them.
"""

import threading
from collections.abc import Callable, Collection, Sequence
from itertools import compress

import numpy as np

from lifesent.methods.abilities import LEAST_KNOWN_SHARE, Unread
from lifesent.methods.lifelong_linear import features, posterior
from lifesent.methods.lifelong_linear.evidence import COUNTS, FeatureSums
from lifesent.methods.lifelong_linear.ledger import Ledger
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.text import batching
from lifesent.text.batching import READING_BATCH
from lifesent.text.hashed_tokens import text_lengths, tokenise, word_keys
from lifesent.text.key_index import ABSENT
from lifesent.text.language import foreign

COMPILED_AFTER = 5_000_000
"""The characters that NumPy scores in about the time that numba takes to load."""
Score = Callable[[Sequence[str], Sequence[str]], tuple[np.ndarray, np.ndarray]]
_COMPILING = threading.Lock()
_SHORT_CHARACTERS = 60
_LEAST_SHARE_IF_SHORT = 0.5
"""In a short text, one name or new word can be half of the words."""
_FLUENT_SHARE = 0.9
"""A longer text with so many known words is in a language that the model has learned, which spares the search."""
_LEARNED_ONE_IN = 100
"""A foreign word that is rarer among a model's reviews only strayed into English ones."""
_LEARNED_SHARE = 0.2
"""How much of what marks a text as foreign must lie in learned words. A hundred labels reach it."""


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

    def scores_and_flags(
        self, texts: Sequence[str], domains: Sequence[str], ledgers: Collection[Ledger]
    ) -> tuple[np.ndarray, np.ndarray]:
        """`scores`, and each text's `Unread` flags."""
        if compiled := self._compiled_for(texts):
            scores, known_shares = compiled(texts, domains)
        else:
            scores, known_shares = self._vectorised(texts, domains), self.known_shares(texts)
        is_short = text_lengths(texts) < _SHORT_CHARACTERS
        least_shares = np.where(is_short, _LEAST_SHARE_IF_SHORT, LEAST_KNOWN_SHARE)
        flags = np.where(known_shares < least_shares, Unread.UNKNOWN_WORDS.value, 0)

        is_suspect = is_short | (known_shares < _FLUENT_SHARE)
        rows, openings = np.flatnonzero(is_suspect), foreign.openings(list(compress(texts, is_suspect.tolist())))
        if compiled and openings:
            from lifesent.methods.lifelong_linear.compiled_scoring import may_be_foreign

            remains = may_be_foreign(openings)
            rows, openings = rows[remains], list(compress(openings, remains.tolist()))
        for batch in batching.batches(openings, READING_BATCH):
            flags[rows[batch][self._in_unlearned_language(openings[batch], ledgers)]] |= Unread.OTHER_LANGUAGE.value
        return scores, flags

    def known_shares(self, texts: Sequence[str]) -> np.ndarray:
        """The share of each text's words that the model knows."""
        shares = np.zeros(len(texts))
        for batch in batching.batches(texts, READING_BATCH):
            shares[batch] = features.known_shares(texts[batch], self.evidence.index, self.settings.loose_spelling)
        return shares

    def _in_unlearned_language(self, texts: Sequence[str], ledgers: Collection[Ledger]) -> np.ndarray:
        clues = foreign.clues(texts)
        is_foreign = clues.is_foreign()
        if not is_foreign.any():
            return is_foreign
        words = word_keys(tokenise(texts, self.settings.loose_spelling).hashes)
        reviews = self.evidence.find(words)[:, COUNTS].sum(axis=1)
        is_learned = _LEARNED_ONE_IN * reviews > self.evidence.totals[0].sum()
        # A user's few labels count, however many reviews the model had before.
        for ledger in ledgers:
            if ledger.contribution:
                rare = np.flatnonzero(~is_learned & (reviews > 0))
                is_learned[rare] = ledger.contribution.index.find(words[rare]) != ABSENT
        marks = clues.log_ratios * clues.is_telling
        return is_foreign & (clues.totals(marks * is_learned) <= _LEARNED_SHARE * clues.totals(marks))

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
