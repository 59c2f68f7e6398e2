"""python -m tools.topic_quality.reader EXPORT: print the clauses that a large model is to read.

Its answer is `readings/EXPORT.yaml`: for each complaint's name, its `words` and the numbers of its `clauses`.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.topics.clauses import pieces_of
from lifesent.topics.topic import Lesson, Piece, Sample, Topic
from lifesent.workspace.mentions import recount
from lifesent.workspace.stored_topics import TopicRow, store_topics
from lifesent.workspace.topic_lessons import with_lessons
from stages.params import read_yaml
from tools.topic_quality.exports import HALVES, LABELLED, unhappy
from tools.topic_quality.scoring import by_half
from tools.topic_quality.stored import complaints_in, opened

CLAUSES = 700
FOLDER = Path(__file__).with_name("readings")


def reader() -> dict[str, Any]:
    """The measures of the student alone, when a reader gives it the topics and the labels."""

    def complaints_of(export: str) -> dict[str, list[int]]:
        lessons = readers_lessons(export)
        rows = [TopicRow(number, lesson.topic) for number, lesson in enumerate(lessons, start=1)]
        with opened(export) as (workspace, scorer):
            store_topics(workspace, with_lessons(workspace, rows, lessons))
            recount(workspace, scorer)
            return complaints_in(workspace)

    return by_half(complaints_of, HALVES)


def readers_lessons(export: str) -> list[Lesson]:
    sample = Sample(clauses_to_read(export))
    return [
        Lesson(
            Topic(name, tuple(map(str, given["words"])), side="complaint"), sample, [n - 1 for n in given["clauses"]]
        )
        for name, given in read_yaml(FOLDER / f"{export}.yaml").items()
    ]


def clauses_to_read(export: str) -> list[Piece]:
    """None is from a review that topics are scored on."""
    reviews = unhappy(export).iloc[LABELLED:]
    pieces = [Piece(review, start, start + len(text)) for review in reviews for text, _, start in pieces_of(review)]
    return [pieces[place] for place in np.random.default_rng(0).permutation(len(pieces))[:CLAUSES]]


if __name__ == "__main__":
    for number, piece in enumerate(clauses_to_read(sys.argv[1]), start=1):
        print(number, " ".join(piece.text.split()))
