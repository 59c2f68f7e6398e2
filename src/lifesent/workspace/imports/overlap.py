"""Whether rows that say "Great app" in two exports are one review, judged by the rows around them."""

import numpy as np

from lifesent.workspace.imports.clues import Clues

DIFFERENT, UNCLEAR, SAME = range(3)
"""Of what several earlier exports show of a row, the highest counts."""


def judge_overlap(ours: Clues, theirs: Clues, proven: Clues, new: Clues, old: Clues, *, is_alike: bool) -> np.ndarray:
    """For each pair of a `new` row and an `old` one that agree, what one earlier export shows.

    `ours` and `theirs` are all the rows of both exports, and `proven` the stored reviews that ours is known to hold.
    `is_alike` says whether both have the same tags.
    """
    is_held = np.isin(old["review"], theirs["review"])
    proofs = np.count_nonzero(np.isin(proven["review"], theirs["review"]))
    pairs = proofs + np.count_nonzero(is_held)
    holds_all = pairs >= min(len(ours), len(theirs))

    is_dated = (new["last_day"] != 0) & (old["last_day"] != 0) & ours["last_day"].any() & theirs["last_day"].any()
    is_vague = (new["first_day"] < new["last_day"]) | (old["first_day"] < old["last_day"])
    is_placed = np.zeros(len(old), bool)
    if is_dated.any():
        at_ends = _may_lie_apart(new, old, ours, theirs) | _may_lie_apart(old, new, theirs, ours)
        ours, theirs, shared_days = _on_shared_days(ours, theirs)
        is_placed = is_dated & np.where(is_vague, ~at_ends, shared_days > 1)
    fewest = min(len(ours), len(theirs))
    # Over many days, some reviews may have been deleted since, so half will do.
    is_same = holds_all | (is_placed & (2 * pairs >= fewest)) | (is_dated & ~is_vague & (pairs >= fewest))
    verdicts = np.where(is_same, SAME, UNCLEAR)

    if not (proofs or old["is_long"][is_held].any()):
        if not is_alike:
            verdicts[:] = DIFFERENT
        elif ours["is_long"].any() and theirs["is_long"].any():
            # If they overlapped, they would share a long text too. Exports that barely meet need not.
            verdicts = np.where(is_placed | ~is_dated, DIFFERENT, UNCLEAR)
    return np.where(is_held, verdicts, DIFFERENT)


def _may_lie_apart(late: Clues, early: Clues, late_export: Clues, early_export: Clues) -> np.ndarray:
    """Whether a text has a row that may come after the other export ends, and one that may come before this begins."""
    begins = late_export["last_day"][late_export["last_day"] != 0].min()
    after = late["body"][late["last_day"] >= early_export["first_day"].max()]
    before = early["body"][early["first_day"] <= begins]
    return np.isin(late["body"], np.intersect1d(after, before))


def _on_shared_days(ours: Clues, theirs: Clues) -> tuple[Clues, Clues, int]:
    """The rows of each export on the days that both cover, and the number of those days."""
    days = [(rows["first_day"] + rows["last_day"]) // 2 for rows in (ours, theirs)]
    first, last = max(side[side != 0].min() for side in days), min(side.max() for side in days)
    is_ours, is_theirs = ((first <= side) & (side <= last) for side in days)
    return ours[is_ours], theirs[is_theirs], last - first + 1
