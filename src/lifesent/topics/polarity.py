"""Whether a clause complains or praises, apart from the rest of its review."""

from collections.abc import Sequence

from lifesent.analysis.scoring import UNREAD_NOTES, Scorer
from lifesent.reading import Record


def polarities(scorer: Scorer, clauses: Sequence[str], domains: Sequence[str]) -> list[float | None]:
    """The probability that each clause is positive, or None if the model cannot read it."""
    # Record(...) would run a Python-level constructor, which is three times as slow.
    records = [
        tuple.__new__(Record, (0, clause, None, "unrated", domain, {}))
        for clause, domain in zip(clauses, domains, strict=True)
    ]
    scored = scorer.score(records)
    leanings = scorer.leanings(scored.probabilities).tolist()
    return [None if note in UNREAD_NOTES else leaning for leaning, note in zip(leanings, scored.notes, strict=True)]
