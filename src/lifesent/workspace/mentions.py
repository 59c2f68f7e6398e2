"""A workspace's topics, and the clauses of the chosen editions that mention them."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from lifesent.analysis.scoring import UNREAD_NOTES, Scorer
from lifesent.export.cells import as_unicode
from lifesent.export.output import in_batches
from lifesent.topics.clauses import Clause, clauses_of
from lifesent.topics.finding import Finder, Specimens
from lifesent.topics.matching import Matcher, Topic
from lifesent.workspace.database import Workspace
from lifesent.workspace.stored_scores import SCORED, as_record
from lifesent.workspace.verdicts import HAPPY, UNHAPPY, UNREADABLE

_BATCH_CLAUSES = 1000
_CHOSEN_TEXTS = f"""chosen CROSS JOIN editions ON id = chosen.edition CROSS JOIN {SCORED} = id
    CROSS JOIN texts ON texts.edition = id"""


class _Mention(NamedTuple):
    edition: int
    domain: str
    is_readable: bool
    clause: Clause
    topics: list[int]


def stored_topics(workspace: Workspace) -> list[Topic]:
    """Each stands in the place of its id."""
    rows = workspace.execute("SELECT name, words FROM topics ORDER BY id")
    return [Topic(name, tuple(json.loads(words))) for name, words in rows]


def stored_finder(workspace: Workspace) -> Finder:
    """With the user's list, if the workspace was given one."""
    listed = workspace.setting("listed_topics")
    return Finder(listed and [Topic(name, tuple(words)) for name, words in listed])


def choose_topics(workspace: Workspace, scorer: Scorer, finder: Finder) -> bool:
    """Store the topics of the chosen editions, and say whether they are others than before."""
    specimens = Specimens()
    if finder.reads_reviews(scorer):
        query = f"SELECT text, by_text FROM {_CHOSEN_TEXTS} WHERE is_current AND by_text <= {HAPPY}"
        for text, by_text in workspace.execute(query):
            specimens.offer(text, is_negative=by_text == UNHAPPY)
    topics = [Topic(as_unicode(name), words) for name, words in finder.topics(specimens, scorer)]
    sampled = 0 if finder.listed else sum(map(len, specimens.drawn()))
    workspace.remember(listed_topics=finder.listed, sampled_for_topics=sampled)
    if topics == stored_topics(workspace):
        return False
    workspace.execute("DELETE FROM topics")
    rows = [(number, name, name, json.dumps(words)) for number, (name, words) in enumerate(topics)]
    workspace.execute_many("INSERT INTO topics VALUES (?, ?, ?, ?)", rows)
    return True


def count_mentions(workspace: Workspace, scorer: Scorer) -> None:
    """Read the chosen editions clause by clause. They have no mentions yet."""
    if topics := stored_topics(workspace):
        for batch in in_batches(_mentions(workspace, scorer, Matcher(topics)), _BATCH_CLAUSES):
            rows = [
                (edition, clause.start, clause.start + len(clause.text), topic, polarity)
                for (edition, _, _, clause, found), polarity in zip(batch, _polarities(batch, scorer), strict=True)
                for topic in found
            ]
            workspace.execute_many("INSERT INTO mentions VALUES (?, ?, ?, ?, ?)", rows)


def _mentions(workspace: Workspace, scorer: Scorer, matcher: Matcher) -> Iterator[_Mention]:
    rows = workspace.execute(f"SELECT id, domain, by_text, text FROM {_CHOSEN_TEXTS}")
    total = workspace.value("SELECT count(*) FROM chosen")
    for edition, domain, by_text, text in scorer.listener.progress(rows, "Counting topics", total=total):
        for clause in clauses_of(text):
            if found := matcher.mentions(clause.text):
                yield _Mention(edition, domain, by_text != UNREADABLE, clause, sorted(set(found)))


def _polarities(mentions: list[_Mention], scorer: Scorer) -> Iterator[float | None]:
    scored = scorer.score([as_record(one.edition, one.clause.text, one.domain) for one in mentions])
    leanings = scorer.leanings(scored.probabilities).tolist()
    for mention, leaning, note in zip(mentions, leanings, scored.notes, strict=True):
        if mention.clause.stated:
            yield float(mention.clause.stated > 0)
        else:
            yield leaning if mention.is_readable and note not in UNREAD_NOTES else None
