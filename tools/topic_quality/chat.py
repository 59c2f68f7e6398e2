"""A large model's recorded replies to the prompt of `lifesent topics`, scored as any other topics are.

    python -m tools.topic_quality.chat EXPORT          print the prompt
    python -m tools.topic_quality.chat EXPORT REPLY    record a file's reply to it

No prompt has a clause of a review that topics are scored on. The replies are model-labelled, by a model that had not
seen the issues' lists, and that is of the same kind as the one that made them.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lifesent.analysis.scoring import Scorer
from lifesent.topics.lists import finder_for, topics_as_text
from lifesent.topics.teachers.chat.clauses import shown
from lifesent.topics.teachers.chat.lessons import as_listed
from lifesent.topics.teachers.chat.prompt import Prompt
from lifesent.topics.teachers.chat.reply import entries_in
from lifesent.topics.teachers.chat.teacher import Task
from lifesent.topics.topic import ROUGH_BELOW, Piece
from lifesent.workspace.analysing import analyse_changes
from lifesent.workspace.chat_topics import store_taught, task_of
from lifesent.workspace.database import Workspace
from lifesent.workspace.mentions import EVERY_EDITION, recount
from tools.topic_quality.exports import HELD_OUT, LABELLED, unhappy
from tools.topic_quality.scoring import score, totals
from tools.topic_quality.stored import complaints_in, opened

FOLDER = Path(__file__).with_name("replies")
LANGUAGE = "English"
"""That of the issues' names."""


def chat() -> dict[str, Any]:
    """`labels` is for a workspace that keeps them, and `list` for the list that `lifesent topics --answer` writes."""
    figures = {export: scored(export) for export in HELD_OUT}
    return {
        door: {export: own[door] for export, own in figures.items()}
        | {"held_out": totals([own[door] for own in figures.values()])}
        for door in ("labels", "list")
    }


def scored(export: str, *, names: bool = False) -> dict[str, Any]:
    """A record has its clauses' rows and offsets, so it outlasts a change to how the sample is drawn."""
    record = json.loads((FOLDER / f"{export}.json").read_text(encoding="utf-8"))
    with _opened(export) as (workspace, scorer, task), tempfile.TemporaryDirectory() as folder:
        texts = dict(workspace.execute("SELECT row, text FROM editions JOIN texts ON edition = id"))
        pieces = [Piece(texts[row], start, stop) for row, start, stop in record["clauses"]]
        labels = Prompt(list(map(shown, pieces)), (), proposes=True).read(json.dumps(record["reply"]))
        lessons = task.lessons(pieces, labels, len(pieces))
        store_taught(workspace, task, lessons)
        recount(workspace, scorer)
        by_labels = score(export, complaints_in(workspace), names=names) | {
            "topics": len(lessons),
            "rough": sum((lesson.agreement or 0) < ROUGH_BELOW for lesson in lessons),
            "is_current_sample": pieces == task.sample(),
        }
        (listed := Path(folder, "topics.txt")).write_text(topics_as_text(map(as_listed, lessons)), encoding="utf-8")
        analyse_changes(workspace, scorer, finder_for(listed))
        return {"labels": by_labels, "list": score(export, complaints_in(workspace))}


@contextmanager
def _opened(export: str) -> Iterator[tuple[Workspace, Scorer, Task]]:
    with opened(export) as (workspace, scorer):
        labelled = ", ".join(map(str, unhappy(export).index[:LABELLED]))
        yield workspace, scorer, task_of(workspace, scorer, f"{EVERY_EDITION} WHERE row NOT IN ({labelled})")


def main(export: str, reply: str = "") -> None:
    with _opened(export) as (workspace, _, task):
        if not reply:
            print(task.prompt(LANGUAGE).text)
            return
        text = Path(reply).read_text(encoding="utf-8")
        task.prompt(LANGUAGE).read(text)
        rows = dict(workspace.execute("SELECT text, row FROM editions JOIN texts ON edition = id"))
    clauses = [[rows[piece.review], piece.start, piece.stop] for piece in task.sample()]
    record = {"reply": [entry.model_dump() for entry in entries_in(text)], "clauses": clauses}
    (FOLDER / f"{export}.json").write_text(json.dumps(record, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
