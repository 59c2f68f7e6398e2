"""A large model's recorded replies to the product's own prompts, scored as any other topics are.

    python -m tools.topic_quality.chat EXPORT          print the next prompt: the sample, then the doubtful clauses
    python -m tools.topic_quality.chat EXPORT REPLY    record a file's reply to it

No prompt has a clause of a review that topics are scored on. The replies are model-labelled, by a model that had not
seen the issues' lists, and that is of the same kind as the one that made them. A record has its clauses' rows and
offsets, so it gives the same prompt after a change to how clauses are drawn.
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
from lifesent.topics.teachers.chat.prompt import Labels, Prompt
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
    """`pasted` has the first round, as in the app, and `listed` is that as a list. `asked` adds any second."""
    figures = {export: scored(export) for export in HELD_OUT}
    return {
        door: {export: own[door] for export, own in figures.items()}
        | {"held_out": totals([own[door] for own in figures.values()])}
        for door in figures[HELD_OUT[0]]
    }


def scored(export: str, *, names: bool = False) -> dict[str, Any]:
    figures, rounds = {}, _recorded(export)
    with _opened(export) as (workspace, scorer, task), tempfile.TemporaryDirectory() as folder:
        for door, some in [("asked", rounds)] * (len(rounds) > 1) + [("pasted", rounds[:1])]:
            lessons = task.lessons(*_replayed(workspace, task, some), judged=len(rounds[0]["clauses"]))
            store_taught(workspace, task, lessons)
            recount(workspace, scorer)
            rough = sum((lesson.agreement or 0) < ROUGH_BELOW for lesson in lessons)
            figures[door] = score(export, complaints_in(workspace), names=names) | {
                "topics": len(lessons),
                "rough": rough,
            }
        (listed := Path(folder, "topics.txt")).write_text(topics_as_text(map(as_listed, lessons)), encoding="utf-8")
        analyse_changes(workspace, scorer, finder_for(listed))
        return figures | {"listed": score(export, complaints_in(workspace))}


def _recorded(export: str) -> list[dict[str, Any]]:
    file = FOLDER / f"{export}.jsonl"
    return list(map(json.loads, file.read_text(encoding="utf-8").splitlines())) if file.exists() else []


def _replayed(workspace: Workspace, task: Task, rounds: list[dict[str, Any]]) -> tuple[list[Piece], Labels]:
    texts = dict(workspace.execute("SELECT row, text FROM editions JOIN texts ON edition = id"))
    read: list[Piece] = []
    labels: Labels = {}
    for one in rounds:
        pieces = [Piece(texts[row], start, stop) for row, start, stop in one["clauses"]]
        answer = _prompt(pieces, labels).read(json.dumps(one["reply"]))
        for places, more in zip(labels.values(), answer.values(), strict=False):
            places += [len(read) + place for place in more]
        read, labels = read + pieces, labels or task.commonest(answer)
    return read, labels


def _prompt(pieces: list[Piece], labels: Labels) -> Prompt:
    return Prompt(list(map(shown, pieces)), [topic._replace(words=()) for topic in labels], not labels, LANGUAGE)


@contextmanager
def _opened(export: str) -> Iterator[tuple[Workspace, Scorer, Task]]:
    with opened(export) as (workspace, scorer):
        labelled = ", ".join(map(str, unhappy(export).index[:LABELLED]))
        yield workspace, scorer, task_of(workspace, scorer, f"{EVERY_EDITION} WHERE row NOT IN ({labelled})")


def main(export: str, reply: str = "") -> None:
    with _opened(export) as (workspace, _, task):
        read, labels = _replayed(workspace, task, _recorded(export))
        pieces = task.doubted(read, labels) if read else task.sample()
        rows = dict(workspace.execute("SELECT text, row FROM editions JOIN texts ON edition = id"))
    if not reply:
        print(_prompt(pieces, labels).text)
        return
    text = Path(reply).read_text(encoding="utf-8")
    _prompt(pieces, labels).read(text)
    entries = [entry.model_dump(exclude_defaults=True) for entry in entries_in(text)]
    record = {"reply": entries, "clauses": [[rows[piece.review], piece.start, piece.stop] for piece in pieces]}
    with (FOLDER / f"{export}.jsonl").open("a", encoding="utf-8") as file:
        print(json.dumps(record, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
