"""The model's answers for the chosen editions, and which model gave them."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lifesent.analysis.additions import cascade_of
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.scoring import Answers, Scorer, verdict, with_progress
from lifesent.errors import LifesentError
from lifesent.reading import Record
from lifesent.storage.bundle import state_checksum
from lifesent.workspace.database import Workspace, hash_of, reading_workspace
from lifesent.workspace.verdicts import CODES

SCORED = "scores ON scores.model = (SELECT 0 + value FROM settings WHERE name = 'model') AND scores.edition"
"""For a join with the scores that count: f"JOIN {SCORED} = editions.id"."""
_QUICK_BATCH, _SLOW_BATCH, _CHARACTERS_FOR_A_ROW = 400_000, 100_000, 30


def stored_choice(workspace: Workspace) -> ModelChoice:
    """How the model that last scored the workspace was opened."""
    return choice_from_json(workspace, workspace.setting("model_choice") or {})


def remember_choice(workspace: Workspace, choice: ModelChoice) -> None:
    """Make it the `stored_choice`."""
    workspace.remember(model_choice=choice_as_json(workspace, choice))


def choice_as_json(workspace: Workspace, choice: ModelChoice) -> dict[str, Any]:
    """A model inside the workspace is named from there, so that the folder can be moved or copied."""
    choice = choice.from_anywhere()
    if workspace.folder and choice.model and Path(choice.model).is_absolute():
        model, folder = Path(choice.model).resolve(), workspace.folder.resolve()
        if model.is_relative_to(folder):
            choice = choice._replace(model=f"./{model.relative_to(folder).as_posix()}")
    return choice._asdict()


def choice_from_json(workspace: Workspace, values: dict[str, Any]) -> ModelChoice:
    """The reverse of `choice_as_json`."""
    choice = ModelChoice(**values)
    if choice.model == "packaged-v1":
        # A model that the package once held. A folder of that name would be stored with its whole path.
        return choice._replace(model="packaged")
    if workspace.folder and choice.model and choice.model.startswith("./"):
        return choice._replace(model=str(workspace.folder.absolute() / choice.model))
    return choice


def remembered_choice(folder: Path) -> ModelChoice:
    """The same, of a folder that may be no workspace yet."""
    try:
        with reading_workspace(folder) as workspace:
            return stored_choice(workspace)
    except LifesentError:
        # If it is damaged, whatever goes on to use it says so.
        return ModelChoice()


def model_hash(workspace: Workspace, scorer: Scorer) -> int:
    """Of all that decides a scorer's answers, but for the domain, which is stored with each review."""
    if not workspace.folder:
        return 0  # A temporary one meets no other model.
    cascade = cascade_of(scorer.model)
    state = scorer.model.export() | {"threshold": scorer.threshold, "all": bool(cascade and cascade.encodes_all)}
    return hash_of(state_checksum(state))


class StoredTexts(NamedTuple):
    """Some editions, as a scorer takes them."""

    editions: np.ndarray
    texts: list[str]
    domains: list[str]


def texts_in_batches(
    workspace: Workspace, editions: np.ndarray, lengths: np.ndarray, size: int
) -> Iterator[StoredTexts]:
    """Each has about `size` characters, so that long reviews take no more memory."""
    numbers = np.cumsum(lengths + _CHARACTERS_FOR_A_ROW) // size
    # In one step, since after each row that it fetches, Python waits for the threads that work on the last batch.
    query = """SELECT json_group_array(text), json_group_array(domain) FROM json_each(?) AS wanted
        CROSS JOIN editions ON editions.id = wanted.value CROSS JOIN texts ON edition = wanted.value"""
    for some in filter(len, np.split(editions, np.flatnonzero(np.diff(numbers)) + 1)):
        yield StoredTexts(some, *map(json.loads, workspace.execute(query, [json.dumps(some.tolist())]).fetchone()))


def as_record(edition: int, text: str, domain: str) -> Record:
    """A stored text as a scorer takes it."""
    return Record(edition, text, None, "unrated", domain, {})


def score_chosen(workspace: Workspace, scorer: Scorer, model: int) -> None:
    """Make `model`, the scorer's hash, the one that counts, and score what it has not scored before."""
    workspace.remember(model=model)
    editions, lengths = workspace.arrays(
        ("id", "length"),
        f"""chosen CROSS JOIN editions ON id = edition
        WHERE NOT EXISTS (SELECT 1 FROM scores WHERE model = {model} AND edition = id)""",
    )
    batches = texts_in_batches(workspace, editions, lengths, _QUICK_BATCH if scorer.is_quick else _SLOW_BATCH)
    for batch, answers in scorer.score_each(with_progress(batches, scorer.listener, "Scoring", len(editions))):
        store_scores(workspace, scorer, model, batch.editions.tolist(), answers)


def store_scores(workspace: Workspace, scorer: Scorer, model: int, editions: Sequence[int], answers: Answers) -> None:
    """`model` is the scorer's hash."""
    sentiments, probabilities, notes = answers
    of_class = dict(zip(scorer.model.classes, probabilities.T.tolist(), strict=True))
    scores = {
        "model": [model] * len(editions),
        "edition": editions,
        "by_text": [CODES[found] for found in map(verdict, sentiments, notes)],
        "p_positive": of_class["positive"],
        "p_neutral": of_class.get("neutral", [0.0] * len(editions)),
        "note": notes,
    }
    workspace.insert("scores", scores)
