"""The reviews of a workspace that are most worth labelling, in the order in which to ask about them."""

import json
import threading
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from lifesent.analysis.scoring import ScoredBatch, Scorer
from lifesent.analysis.shortlist import CANDIDATES_PER_PLACE, shortlist
from lifesent.scrubbing import scrub
from lifesent.workspace.database import Workspace
from lifesent.workspace.stored_scores import SCORED, as_record
from lifesent.workspace.verdicts import NO_TEXT

SHORTLISTED = 100
_CANDIDATES = 2 * CANDIDATES_PER_PLACE * SHORTLISTED
"""The shortlist is chosen among this many, the nearest to the threshold, so that no more texts need be read."""
_STEPS = 1_000_000
_UNLABELLED = "text_hash NOT IN (SELECT text_hash FROM labels)"


class ReviewToLabel(NamedTuple):
    """Without the model's guess, which would sway the answer."""

    review: int
    """Its edition."""
    text: str
    date: date | None
    rating: float | None


class LabelQueue:
    """Keeps a shortlist until the reviews or the model change, or it runs out. Threads may share one."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._editions: list[int] = []
        self._making = threading.Lock()

    def upcoming(self, workspace: Workspace, scorer: Scorer, count: int = 1) -> list[ReviewToLabel]:
        """The first few that nobody has labelled or skipped."""
        state = workspace.setting("model"), workspace.value("SELECT group_concat(id) FROM imports")
        with self._making:
            left = _unlabelled(workspace, self._editions) if state == self._made_for else []
            if len(left) < count:
                left = self._editions = _shortlisted(workspace, scorer)
                self._made_for = state
        return reviews_to_label(workspace, left[:count])


def reviews_to_label(workspace: Workspace, editions: Sequence[int]) -> list[ReviewToLabel]:
    """Those of the editions that the workspace has, in the same order."""
    rows = workspace.execute(
        """SELECT editions.id, text, names, day, rating FROM json_each(?) AS wanted
        CROSS JOIN editions ON editions.id = wanted.value CROSS JOIN texts ON edition = editions.id""",
        [json.dumps(editions)],
    )
    return [
        ReviewToLabel(edition, scrub(text, names), date.fromordinal(day) if day else None, rating)
        for edition, text, names, day, rating in rows
    ]


def _unlabelled(workspace: Workspace, editions: list[int]) -> list[int]:
    query = f"""SELECT editions.id FROM json_each(?) AS wanted CROSS JOIN editions ON editions.id = wanted.value
        WHERE {_UNLABELLED}"""
    return [edition for (edition,) in workspace.execute(query, [json.dumps(editions)])]


def _shortlisted(workspace: Workspace, scorer: Scorer) -> list[int]:
    editions, hashes, positive, neutral = workspace.arrays(
        ("id", "text_hash", *(f"CAST({_STEPS} * {name} + 0.5 AS INTEGER)" for name in ("p_positive", "p_neutral"))),
        f"editions CROSS JOIN {SCORED} = id WHERE is_current AND by_text != {NO_TEXT} AND {_UNLABELLED}",
    )
    by_class = {"positive": positive, "neutral": neutral, "negative": _STEPS - positive - neutral}
    probabilities = np.column_stack([by_class[name] for name in scorer.model.classes]) / _STEPS
    nearest = np.argsort(scorer.margins(probabilities), kind="stable")
    first_copies = np.sort(np.unique(hashes[nearest], return_index=True)[1])
    # Those that the model was taught elsewhere are dropped, which may be all of the nearest.
    for start in range(0, len(first_copies), _CANDIDATES):
        candidates = np.sort(editions[nearest[first_copies[start : start + _CANDIDATES]]])
        places = np.searchsorted(editions, candidates)
        if best := shortlist([_as_batch(workspace, candidates, probabilities[places], scorer)], scorer, SHORTLISTED):
            return [answer.record.row for answer in best]
    return []


def _as_batch(workspace: Workspace, editions: np.ndarray, probabilities: np.ndarray, scorer: Scorer) -> ScoredBatch:
    rows = workspace.execute(
        f"""SELECT editions.id, text, domain, note FROM json_each(?) AS wanted
        CROSS JOIN editions ON editions.id = wanted.value CROSS JOIN {SCORED} = editions.id
        CROSS JOIN texts ON texts.edition = editions.id""",
        [json.dumps(editions.tolist())],
    ).fetchall()
    sentiments: list[str | None] = [scorer.model.classes[place] for place in scorer.decide(probabilities)]
    return ScoredBatch([as_record(*row[:3]) for row in rows], sentiments, probabilities, [row[3] for row in rows])
