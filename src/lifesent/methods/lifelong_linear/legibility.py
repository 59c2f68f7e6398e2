"""Which texts a model cannot read, and why."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from lifesent.methods.abilities import LEAST_KNOWN_SHARE, Unread
from lifesent.methods.lifelong_linear.evidence import COUNTS, Evidence
from lifesent.methods.lifelong_linear.ledger import Ledger
from lifesent.methods.lifelong_linear.text_scorer import TextScorer
from lifesent.text import batching
from lifesent.text.batching import READING_BATCH
from lifesent.text.hashed_tokens import Looseness, text_lengths, tokenise, word_keys
from lifesent.text.key_index import ABSENT
from lifesent.text.language import foreign

_SHORT_CHARACTERS = 60
_LEAST_SHARE_IF_SHORT = 0.5
"""In a short text, one name or new word can be half of the words."""
_FLUENT_SHARE = 0.9
"""A longer text with so many known words is in a language that the model has learned, which spares the search."""
_LEARNED_ONE_IN = 100
"""A foreign word that is rarer among a model's reviews only strayed into English ones."""
_LEARNED_SHARE = 0.2
"""How much of what marks a text as foreign must lie in learned words. A hundred labels reach it."""


class Reader(NamedTuple):
    """The parts of a model that decide what it can read."""

    evidence: Evidence
    ledgers: Mapping[str, Ledger]
    scorer: TextScorer
    loose_spelling: Looseness

    def unread(self, texts: Sequence[str], known_shares: np.ndarray) -> np.ndarray:
        """Each text's `Unread` flags."""
        is_short = text_lengths(texts) < _SHORT_CHARACTERS
        least_shares = np.where(is_short, _LEAST_SHARE_IF_SHORT, LEAST_KNOWN_SHARE)
        flags = np.where(known_shares < least_shares, Unread.UNKNOWN_WORDS.value, 0)

        is_suspect = is_short | (known_shares < _FLUENT_SHARE)
        openings = foreign.openings(list(compress(texts, is_suspect.tolist())))
        remains = self.scorer.may_be_foreign(openings)
        rows, openings = np.flatnonzero(is_suspect)[remains], list(compress(openings, remains.tolist()))
        for batch in batching.batches(openings, READING_BATCH):
            flags[rows[batch][self._in_unlearned_language(openings[batch])]] |= Unread.OTHER_LANGUAGE.value
        return flags

    def _in_unlearned_language(self, texts: Sequence[str]) -> np.ndarray:
        clues = foreign.clues(texts)
        is_foreign = clues.is_foreign()
        if not is_foreign.any():
            return is_foreign
        own_tokens = tokenise(texts, self.loose_spelling) if self.loose_spelling else clues.tokens
        marks = clues.log_ratios * clues.is_telling
        learned_marks = marks * self._has_learned(word_keys(own_tokens.hashes))
        return is_foreign & (clues.totals(learned_marks) <= _LEARNED_SHARE * clues.totals(marks))

    def _has_learned(self, keys: np.ndarray) -> np.ndarray:
        reviews = self.evidence.find(keys)[:, COUNTS].sum(axis=1)
        is_learned = _LEARNED_ONE_IN * reviews > self.evidence.totals[0].sum()
        # A user's few labels count, however many reviews the model had before.
        for ledger in self.ledgers.values():
            if ledger.contribution:
                rare = np.flatnonzero(~is_learned & (reviews > 0))
                is_learned[rare] = ledger.contribution.index.find(keys[rare]) != ABSENT
        return is_learned
