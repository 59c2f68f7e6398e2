"""Some of a workspace's reviews as arrays of numbers, from which a report counts everything."""

import json
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lifesent.scrubbing import scrub
from lifesent.topics.matching import Side, Topic
from lifesent.workspace.database import Workspace
from lifesent.workspace.kept_columns import find_stored_column
from lifesent.workspace.queries.columns import Column
from lifesent.workspace.stored_scores import SCORED
from lifesent.workspace.stored_topics import topic_rows
from lifesent.workspace.verdicts import HAPPY, NEUTRAL, UNHAPPY, UNRATED, Judge

SIDES: tuple[Side, ...] = ("complaint", "praise")
CURRENT = "(SELECT id AS edition FROM editions WHERE is_current)"
_BOUNDS = {UNHAPPY: (0.85, 0.95), NEUTRAL: (0.35, 0.85), HAPPY: (0.05, 0.6)}
"""By a review's verdict, the polarity under which a clause complains and over which it praises.

A clause with no opinion word, such as "it logs me out", leans the way of its review.
"""
_OF_UNREADABLE = 0.65
"""Within the bounds for a complaint of an unhappy review, and for praise of a happy one."""
_STEPS = 1_000_000


class Facts(NamedTuple):
    """What is known of each review once it is scored."""

    verdicts: np.ndarray
    """What the review is counted as."""
    counted: np.ndarray
    """Whether it is in the shares."""
    by_text: np.ndarray
    by_stars: np.ndarray
    """By the review's stars, or by its label."""
    rated_in: np.ndarray
    """The number of the column that gave those."""
    text_hashes: np.ndarray
    lengths: np.ndarray


class Clauses(NamedTuple):
    """The reviews that complain of one topic, or praise it, each with the first clause that does."""

    places: np.ndarray
    starts: np.ndarray
    stops: np.ndarray


class Reviews:
    """The chosen editions, or the `CURRENT` ones, in order. A review's position in every array is called its place.

    Most is read when it is first needed, so the workspace must stay open.
    """

    def __init__(self, workspace: Workspace, judge: Judge = "stars", among: str = "chosen") -> None:
        self.workspace, self.judge, self._among = workspace, judge, f"{among} AS own"
        self._columns: dict[str, Column] = {}
        self.editions, self.days = self.numbers("id", "day")
        """Days are ordinals, and 0 where there is no date."""

    def numbers(self, *columns: str, joined: str = "") -> list[np.ndarray]:
        """These columns of `editions`. A CROSS JOIN makes SQLite walk the left table, and so in order."""
        return self.workspace.arrays(columns, f"{self._among} CROSS JOIN editions ON id = own.edition {joined}")

    def date_at(self, place: int) -> date | None:
        """A review's date, if it has one."""
        return date.fromordinal(self.days[place]) if self.days[place] else None

    def column(self, wanted: str) -> Column:
        """By its name, in any spelling."""
        if wanted not in self._columns:
            self._columns[wanted] = Column(self.workspace, *find_stored_column(self.workspace, wanted), self._among)
        return self._columns[wanted]

    @cached_property
    def topics(self) -> dict[int, Topic]:
        """As `scrubbed_topics` gives them."""
        return scrubbed_topics(self.workspace)

    @cached_property
    def facts(self) -> Facts:
        """The reviews must have been scored."""
        by_text, by_stars, rated_in, text_hashes, lengths = self.numbers(
            "by_text", "by_stars", "rated_in", "text_hash", "length", joined=f"CROSS JOIN {SCORED} = id"
        )
        by_text, by_stars = by_text.astype(np.int8), by_stars.astype(np.int8)
        # A reply such as "Nope" gives no opinion by itself, but its stars do.
        takes_stars = (self.judge == "stars") & (by_stars != UNRATED) & (lengths > 0)
        verdicts = np.where(takes_stars, by_stars, by_text)
        return Facts(verdicts, verdicts <= HAPPY, by_text, by_stars, rated_in.astype(np.int16), text_hashes, lengths)

    @cached_property
    def mentions(self) -> dict[tuple[Side, int], Clauses]:
        """By side and topic's id, without hidden topics. A clause that only states a fact is on neither side."""
        editions, topics, starts, stops, polarities = self.workspace.arrays(
            ("edition", "topic", "start", "stop", f"CAST({_STEPS} * coalesce(polarity, {_OF_UNREADABLE}) AS INTEGER)"),
            f"{self._among} CROSS JOIN mentions USING (edition)",
        )
        places = np.searchsorted(self.editions, editions)
        # A review that is not counted has bounds that no clause passes.
        bounds = _STEPS * np.array([_BOUNDS.get(verdict, (-1, 2)) for verdict in range(UNRATED)])
        verdicts = self.facts.verdicts[places]
        sides = {"complaint": polarities < bounds[verdicts, 0], "praise": polarities > bounds[verdicts, 1]}
        found = {}
        for side in SIDES:
            on_side = np.flatnonzero(sides[side])
            of_side = topics[on_side]
            for topic in np.flatnonzero(np.bincount(of_side)).tolist():
                if topic in self.topics and self.topics[topic].side in (None, side):
                    rows = on_side[of_side == topic]
                    firsts = rows[np.diff(places[rows], prepend=-1) > 0]
                    found[side, topic] = Clauses(places[firsts], starts[firsts], stops[firsts])
        return found

    def mention(self, topic: str, places: np.ndarray) -> np.ndarray:
        """Whether each of these reviews brings up the topic of this name, on either side or on neither."""
        ids = [number for number, one in self.topics.items() if one.name == topic]
        tables = "mentions WHERE topic IN (SELECT value FROM json_each(?))"
        return np.isin(self.editions[places], self.workspace.arrays(["edition"], tables, [json.dumps(ids)])[0])

    def surest_first(self, places: np.ndarray, most: int) -> np.ndarray:
        """Those of the places whose texts most surely take a side."""
        surest = self.workspace.execute(
            f"""SELECT editions.id FROM json_each(?) AS wanted CROSS JOIN editions ON editions.id = wanted.value
            CROSS JOIN {SCORED} = editions.id
            ORDER BY abs(p_positive / max(1 - p_neutral, 1e-12) - 0.5) DESC, text_hash, day, product_hash LIMIT ?""",
            [json.dumps(self.editions[places].tolist()), most],
        )
        return np.searchsorted(self.editions, [edition for (edition,) in surest])

    @cached_property
    def file_rows(self) -> list[np.ndarray]:
        """For each row of the one export, repeats too: its place there, its number, its edition and the counted one."""
        return self.workspace.arrays(
            ("place", "held.row", "own.id", "counted.id"),
            """import_rows held CROSS JOIN editions own ON own.id = held.edition
            CROSS JOIN editions counted ON counted.review = own.review WHERE +counted.id IN chosen""",
        )


def choose_editions(workspace: Workspace, editions: np.ndarray | None = None) -> None:
    """Make these the chosen ones, or else all that are current."""
    if editions is None:
        workspace.choose(f"SELECT * FROM {CURRENT}")
    else:
        workspace.choose("SELECT value FROM json_each(?)", [json.dumps(editions.tolist())])


def scrubbed_topics(workspace: Workspace) -> dict[int, Topic]:
    """Those that are not hidden, by id. A name or words that the user wrote stay, or a saved list would lose them."""
    topics = {}
    for row in topic_rows(workspace):
        topic = row.topic._replace(examples=tuple(map(scrub, row.topic.examples)))
        if not row.is_kept:
            words = tuple(word for word in topic.words if scrub(word) == word)
            topic = topic._replace(name=scrub(topic.name), subject=scrub(topic.subject), words=words)
        if not row.is_hidden:
            topics[row.id] = topic
    return topics


def revision(workspace: Workspace) -> object:
    """Whatever changes a report changes one of these small tables. A label does not."""
    tables = ("settings", "imports", "topics", "topic_marks")
    return [workspace.execute(f"SELECT * FROM {table}").fetchall() for table in tables]
