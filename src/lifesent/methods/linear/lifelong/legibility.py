"""Which texts a model cannot read, and why."""

from collections.abc import Iterable, Sequence

import numpy as np

from lifesent.methods.abilities import LEAST_KNOWN_SHARE, Unread
from lifesent.methods.linear.lifelong import features, foreign
from lifesent.methods.linear.lifelong.evidence import COUNTS, Evidence
from lifesent.methods.linear.lifelong.index import ABSENT
from lifesent.methods.linear.lifelong.ledger import Ledger
from lifesent.methods.linear.lifelong.scorer import READING_BATCH
from lifesent.methods.linear.lifelong.tokens import tokenise

_FLUENT_SHARE, _SHORT_CHARACTERS = 0.9, 60
"""A longer text with so many known words is in a language that the model has learned, which spares the search."""
_LEARNED_ONE_IN = 1000
"""A foreign word that is rarer among a model's reviews only strayed into English ones."""
_LEARNED_SHARE = 0.3
"""How much of what marks a text as foreign must lie in learned words. A hundred labels reach it."""


def unread(
    texts: Sequence[str], known_shares: np.ndarray, evidence: Evidence, ledgers: Iterable[Ledger], loose: bool
) -> np.ndarray:
    """Each text's `Unread` flags."""
    flags = np.where(known_shares < LEAST_KNOWN_SHARE, Unread.UNKNOWN_WORDS.value, 0)
    is_short = np.fromiter(map(len, texts), np.intp, len(texts)) < _SHORT_CHARACTERS
    rows = np.flatnonzero((known_shares < _FLUENT_SHARE) | is_short)
    rows = rows[foreign.is_foreign([texts[row] for row in rows.tolist()])]
    openings = foreign.openings([texts[row] for row in rows.tolist()])
    taught = [ledger.contribution for ledger in ledgers if ledger.contribution] if openings else []
    for batch in features.batches(openings, READING_BATCH):
        is_unlearned = _learned_shares(openings[batch], evidence, taught, loose) < _LEARNED_SHARE
        flags[rows[batch][is_unlearned]] |= Unread.OTHER_LANGUAGE.value
    return flags


def _learned_shares(texts: Sequence[str], evidence: Evidence, taught: list[Evidence], loose: bool) -> np.ndarray:
    """How much of the evidence that each text is foreign lies in words that the model has learned."""
    clues = foreign.clues(texts)
    keys = features.word_keys(tokenise(texts, loose).hashes)
    reviews = evidence.find(keys)[:, COUNTS].sum(axis=1)
    is_learned = _LEARNED_ONE_IN * reviews > evidence.totals[0].sum()
    # A user's few labels count, however many reviews the model had before.
    for contribution in taught:
        rare = np.flatnonzero(~is_learned & (reviews > 0))
        is_learned[rare] = contribution.index.find(keys[rare]) != ABSENT
    marks = np.maximum(clues.log_ratios, 0)
    return np.bincount(clues.tokens.text, marks * is_learned) / np.bincount(clues.tokens.text, marks)
