"""The model's answers for the chosen editions, and which model gave them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.analysis.additions import cascade_of
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.scoring import Scorer, batched, verdict
from lifesent.errors import LifesentError
from lifesent.reading import Record
from lifesent.storage.bundle import state_checksum
from lifesent.workspace.database import Workspace, hash_of, reading_workspace
from lifesent.workspace.verdicts import CODES

SCORED = "scores ON scores.model = (SELECT 0 + value FROM settings WHERE name = 'model') AND scores.edition"
"""For a join with the scores that count: f"JOIN {SCORED} = editions.id"."""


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


def model_hash(scorer: Scorer) -> int:
    """Of all that decides a scorer's answers, but for the domain, which is stored with each review."""
    cascade = cascade_of(scorer.model)
    state = scorer.model.export() | {"threshold": scorer.threshold, "all": bool(cascade and cascade.encodes_all)}
    return hash_of(state_checksum(state))


def chosen_records(workspace: Workspace, condition: str = "1") -> Iterator[Record]:
    """The chosen editions as a scorer takes them. A record's `row` is its edition."""
    rows = workspace.execute(
        f"""SELECT id, text, domain FROM chosen CROSS JOIN editions ON id = chosen.edition
        CROSS JOIN texts ON texts.edition = id WHERE {condition}"""
    )
    return (as_record(edition, text, domain) for edition, text, domain in rows)


def as_record(edition: int, text: str, domain: str) -> Record:
    """A stored text as a scorer takes it."""
    return Record(edition, text, None, "unrated", domain, {})


def score_chosen(workspace: Workspace, scorer: Scorer, model: int) -> None:
    """Make `model`, the scorer's hash, the one that counts, and score what it has not scored before."""
    workspace.remember(model=model)
    unscored = chosen_records(workspace, f"NOT EXISTS (SELECT 1 FROM scores WHERE model = {model} AND edition = id)")
    total, characters = workspace.execute(
        "SELECT count(*), coalesce(sum(length), 0) FROM chosen CROSS JOIN editions ON id = edition"
    ).fetchone()
    classes = scorer.model.classes
    for batch in scorer.score_each(batched(scorer.listener.progress(unscored, "Scoring", total=total)), characters):
        records = batch.records
        positive = batch.probabilities[:, classes.index("positive")]
        neutral = batch.probabilities[:, classes.index("neutral")] if "neutral" in classes else np.zeros(len(records))
        by_text = [CODES[found] for found in map(verdict, batch.sentiments, batch.notes)]
        editions = [record.row for record in records]
        rows = zip(editions, by_text, positive.tolist(), neutral.tolist(), batch.notes, strict=True)
        workspace.execute_many(f"INSERT INTO scores VALUES ({model}, ?, ?, ?, ?, ?)", rows)
