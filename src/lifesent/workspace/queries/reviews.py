"""Some of a workspace's reviews as arrays of numbers, from which a report counts everything."""

import json
from collections import Counter
from collections.abc import Callable, Hashable
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from lifesent.scrubbing import scrub
from lifesent.topics.topic import Side, Topic
from lifesent.workspace.database import Workspace
from lifesent.workspace.kept_columns import find_stored_column, stored_columns
from lifesent.workspace.queries.columns import Cells, Column, read_column
from lifesent.workspace.queries.sources import SOURCE, sources_of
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
_TOP_RATING = 100
T = TypeVar("T")
Memory = dict[Hashable, Any]
"""What has been read of some reviews. It holds until the workspace's `revision` changes."""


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
    ratings: np.ndarray
    """As whole numbers, and 0 where there is none."""


class Clauses(NamedTuple):
    """The reviews that complain of one topic, or praise it, each with the first clause that does."""

    places: np.ndarray
    starts: np.ndarray
    stops: np.ndarray


class Reviews:
    """The chosen editions, or the `CURRENT` ones, in order. A review's position in every array is called its place.

    Most is read when it is first needed, so the workspace must stay open. What is in `memory` is not read again.
    With a `part`, it is only the reviews in those places.
    """

    def __init__(
        self,
        workspace: Workspace,
        judge: Judge = "stars",
        among: str = "chosen",
        memory: Memory | None = None,
        part: np.ndarray | None = None,
    ) -> None:
        self.workspace, self.judge, self._among = workspace, judge, f"{among} AS own"
        self._memory = {} if memory is None else memory
        self._part = slice(None) if part is None else part
        self._whole = None if part is None else Reviews(workspace, judge, among, self._memory)
        self._columns: Memory = self._memory if part is None else {}

    def once(self, key: Hashable, read: Callable[[], T]) -> T:
        """What `read` gives, which must not depend on the `part`."""
        if key not in self._memory:
            self._memory[key] = read()
        return self._memory[key]

    @cached_property
    def editions(self) -> np.ndarray:
        """Their ids."""
        return self.numbers("id", "day")[0]

    @cached_property
    def days(self) -> np.ndarray:
        """Ordinals, and 0 where there is no date."""
        return self.numbers("id", "day")[1]

    @cached_property
    def text_numbers(self) -> np.ndarray:
        """Small numbers, which are equal where the texts are."""
        whole = self._whole or self
        return self.once("texts", lambda: np.unique(whole.facts.text_hashes, return_inverse=True)[1])[self._part]

    def numbers(self, *columns: str) -> list[np.ndarray]:
        """These columns of `editions`."""
        return [array[self._part] for array in self.once(columns, lambda: self._read(*columns))]

    def date_at(self, place: int) -> date | None:
        """A review's date, if it has one."""
        return date.fromordinal(self.days[place]) if self.days[place] else None

    def column(self, wanted: str) -> Column:
        """By its name, in any spelling."""
        if ("column", wanted) not in self._columns:
            name, (distinct, places) = self.stored_cells(wanted)
            self._columns["column", wanted] = Column(name, Cells(distinct, places[self._part]))
        return self._columns["column", wanted]

    def stored_cells(self, wanted: str) -> tuple[str, Cells]:
        """A column's name and cells, as they are stored, whatever the `part`."""
        return self.once(("cells", wanted), lambda: self._read_cells(wanted))

    @cached_property
    def topics(self) -> dict[int, Topic]:
        """As `scrubbed_topics` gives them."""
        return self.once(("topics",), lambda: scrubbed_topics(self.workspace))

    @cached_property
    def facts(self) -> Facts:
        """The reviews must have been scored."""
        return Facts._make(array[self._part] for array in self.once(("facts", self.judge), self._read_facts))

    @cached_property
    def mentions(self) -> dict[tuple[Side, int], Clauses]:
        """By side and topic's id, without hidden topics. A clause that only states a fact is on neither side."""
        if not self._whole:
            return self.once(("topics", "sides", self.judge), self._read_mentions)
        own_place = np.full(len(self._whole.editions), -1, dtype=np.int32)
        own_place[self._part] = np.arange(len(self.editions))
        found = {}
        for key, (places, starts, stops) in self._whole.mentions.items():
            if len(kept := np.flatnonzero(own_place[places] >= 0)):
                found[key] = Clauses(own_place[places[kept]], starts[kept], stops[kept])
        return found

    def count_topics(self) -> Counter[tuple[Side, int]]:
        """How many reviews each of the `mentions` has."""
        return Counter({key: len(found.places) for key, found in self.mentions.items()})

    def _read(self, *columns: str, joined: str = "") -> list[np.ndarray]:
        """A CROSS JOIN makes SQLite walk the left table, and so in order."""
        return self.workspace.arrays(columns, f"{self._among} CROSS JOIN editions ON id = own.edition {joined}")

    def _read_cells(self, wanted: str) -> tuple[str, Cells]:
        if wanted == SOURCE and SOURCE not in stored_columns(self.workspace):
            return SOURCE, sources_of(self.workspace, *self._read("import_id"))
        name, number = find_stored_column(self.workspace, wanted)
        return name, read_column(self.workspace, number, self._among)

    def _read_facts(self) -> Facts:
        rating = f"CAST(max(0, min(round(coalesce(rating, 0)), {_TOP_RATING})) AS INTEGER)"
        by_text, by_stars, rated_in, text_hashes, lengths, ratings = self._read(
            "by_text", "by_stars", "rated_in", "text_hash", "length", rating, joined=f"CROSS JOIN {SCORED} = id"
        )
        by_text, by_stars = by_text.astype(np.int8), by_stars.astype(np.int8)
        # A reply such as "Nope" gives no opinion by itself, but its stars do.
        takes_stars = (self.judge == "stars") & (by_stars != UNRATED) & (lengths > 0)
        verdicts = np.where(takes_stars, by_stars, by_text)
        rest = rated_in.astype(np.int16), text_hashes, lengths.astype(np.int32), ratings.astype(np.int8)
        return Facts(verdicts, verdicts <= HAPPY, by_text, by_stars, *rest)

    def _read_mentions(self) -> dict[tuple[Side, int], Clauses]:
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
        (editions,) = self.once(
            ("topics", "any", topic), lambda: self.workspace.arrays(["edition"], tables, [json.dumps(ids)])
        )
        return np.isin(self.editions[places], editions)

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


def still_true(memory: Memory, workspace: Workspace) -> Memory:
    """What holds after a change to the `revision`. An edit of the topics leaves the reviews as they were."""
    reviews = workspace.execute("SELECT * FROM imports").fetchall(), workspace.setting("model")
    kept = memory if memory.get("reviews") == reviews else {"reviews": reviews}
    return {key: value for key, value in list(kept.items()) if not (isinstance(key, tuple) and key[0] == "topics")}


def revision(workspace: Workspace) -> object:
    """Whatever changes a report changes one of these small tables. A label does not."""
    tables = ("settings", "imports", "topics", "topic_marks", "clause_marks")
    return [workspace.execute(f"SELECT * FROM {table}").fetchall() for table in tables]
