"""Which texts a model cannot read, and why."""

from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np

from lifesent.methods.abilities import LEAST_KNOWN_SHARE, Unread
from lifesent.methods.lifelong_linear.evidence import COUNTS, FeatureSums
from lifesent.methods.lifelong_linear.ledger import Ledger
from lifesent.methods.lifelong_linear.text_scorer import TextScorer
from lifesent.text import batching
from lifesent.text.batching import READING_BATCH
from lifesent.text.hashed_tokens import text_lengths, tokenise, word_keys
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


def unread_flags(
    texts: Sequence[str], known_shares: np.ndarray, scorer: TextScorer, ledgers: Collection[Ledger]
) -> np.ndarray:
    """Each text's `Unread` flags."""
    is_short = text_lengths(texts) < _SHORT_CHARACTERS
    least_shares = np.where(is_short, _LEAST_SHARE_IF_SHORT, LEAST_KNOWN_SHARE)
    flags = np.where(known_shares < least_shares, Unread.UNKNOWN_WORDS.value, 0)

    is_suspect = is_short | (known_shares < _FLUENT_SHARE)
    openings = foreign.openings(list(compress(texts, is_suspect.tolist())))
    remains = scorer.may_be_foreign(openings)
    rows, openings = np.flatnonzero(is_suspect)[remains], list(compress(openings, remains.tolist()))
    for batch in batching.batches(openings, READING_BATCH):
        flags[rows[batch][_in_unlearned_language(openings[batch], scorer, ledgers)]] |= Unread.OTHER_LANGUAGE.value
    return flags


def _in_unlearned_language(texts: Sequence[str], scorer: TextScorer, ledgers: Collection[Ledger]) -> np.ndarray:
    clues = foreign.clues(texts)
    is_foreign = clues.is_foreign()
    if not is_foreign.any():
        return is_foreign
    words = word_keys(tokenise(texts, scorer.settings.loose_spelling).hashes)
    marks = clues.log_ratios * clues.is_telling
    learned_marks = marks * _has_learned(words, scorer.evidence, ledgers)
    return is_foreign & (clues.totals(learned_marks) <= _LEARNED_SHARE * clues.totals(marks))


def _has_learned(words: np.ndarray, evidence: FeatureSums, ledgers: Collection[Ledger]) -> np.ndarray:
    reviews = evidence.find(words)[:, COUNTS].sum(axis=1)
    is_learned = _LEARNED_ONE_IN * reviews > evidence.totals[0].sum()
    # A user's few labels count, however many reviews the model had before.
    for ledger in ledgers:
        if ledger.contribution:
            rare = np.flatnonzero(~is_learned & (reviews > 0))
            is_learned[rare] = ledger.contribution.index.find(words[rare]) != ABSENT
    return is_learned
