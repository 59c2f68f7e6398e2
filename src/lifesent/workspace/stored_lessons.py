"""Teach a workspace's model its labels, score the reviews again, and undo that.

Each lesson saves its model in a new folder, and then one transaction switches the scores and the model's name.
So a kill leaves the old state or the new.
"""

import json
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.analysis.listener import Listener, counted
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.models import folder_of, open_model
from lifesent.analysis.sources import Source
from lifesent.analysis.teaching import teach
from lifesent.errors import LifesentError
from lifesent.storage.lock import locked
from lifesent.workspace.analysing import analyse_changes, rescore
from lifesent.workspace.database import Workspace, changing_workspace, is_workspace, reading_workspace
from lifesent.workspace.stored_labels import labelled_texts, labels_of, last_learned_label
from lifesent.workspace.stored_scores import (
    SCORED,
    choice_as_json,
    choice_from_json,
    model_hash,
    remember_choice,
    stored_choice,
)
from lifesent.workspace.verdicts import HAPPY, NEUTRAL, UNHAPPY, VERDICTS

MODELS, CURRENT_MODEL = "models", "model"
"""In the workspace: a folder for each lesson's model, and a link to the one in use."""
UNDOABLE = 10
"""The models of older lessons are deleted."""
_EXAMPLES = 5
_COLUMNS = {"text_column": "text", "label_column": "label", "domain_column": "domain"}


def teach_workspace(folder: Path, listener: Listener, *, force: bool = False, afresh: bool = False) -> dict[str, Any]:
    """Check the stored labels and learn them, as `learn` does. `afresh` starts from the packaged model."""
    with changing_workspace(folder, listener) as workspace:
        labels_to_learn(workspace)
        last_label = workspace.value("SELECT max(id) FROM labels")
        lesson = _teach(workspace, stored_choice(workspace), last_label, listener, force=force, afresh=afresh)
    tidy_models(folder)
    return lesson


def learned_labels(workspace: Workspace) -> list[dict[str, str]]:
    """Those that some lesson has learned, of the texts that the workspace still has."""
    last_label = last_learned_label(workspace)
    return labelled_texts(workspace, last_label) if last_label else []


def relearn(workspace: Workspace, listener: Listener) -> None:
    """Put one lesson in place of them all, once some of their texts are gone. A model keeps its domains' names."""
    models, last_label = Path(workspace.folder or "").absolute() / MODELS, last_learned_label(workspace)
    start = in_use = stored_choice(workspace)
    lessons = workspace.execute("DELETE FROM lessons RETURNING id, earlier_choice, outcome").fetchall()
    for number, earlier, outcome in sorted(lessons, reverse=True):
        if start.model == str(models / str(number)):
            model = None if json.loads(outcome)["afresh"] else choice_from_json(workspace, json.loads(earlier)).model
            start = start._replace(model=model)
    if start == in_use:
        return
    if start.model and not folder_of(start.model).is_dir():
        start = start._replace(model=None)
    has_labels = bool(labelled_texts(workspace, last_label))
    if not (has_labels and _teach(workspace, start, last_label, listener, force=True)["lesson"]):
        _switch_model(workspace, start, listener)


def labels_to_learn(workspace: Workspace) -> list[dict[str, str]]:
    """Stops if there are none."""
    if not (rows := labelled_texts(workspace)):
        raise LifesentError("There are no labels to learn. Label some reviews first.", code="nothing_to_learn")
    return rows


def undo_lesson(folder: Path, lesson: int, listener: Listener) -> dict[str, Any]:
    """Go back to the model from before the latest lesson. Its labels stay, as not yet learned."""
    with changing_workspace(folder, listener) as workspace:
        check_undoable(workspace, lesson)
        earlier = workspace.value("DELETE FROM lessons WHERE id = ? RETURNING earlier_choice", [lesson])
        changes = _switch_model(workspace, choice_from_json(workspace, json.loads(earlier)), listener)
    tidy_models(folder)
    return {"undone": lesson, "changes": changes}


def use_model(folder: Path, choice: ModelChoice, listener: Listener) -> None:
    """If the folder is a workspace and the choice asks for anything, make it the model there, as `add` would."""
    if choice == ModelChoice() or not is_workspace(folder):
        return
    with changing_workspace(folder, listener) as workspace:
        _switch_model(workspace, choice.over(stored_choice(workspace)), listener, finds_topics=True)
    tidy_models(folder)


def create_workspace(folder: Path, choice: ModelChoice) -> None:
    """An empty one with this model, unless the folder is one already."""
    if not is_workspace(folder):
        with changing_workspace(folder) as workspace:
            if workspace.setting("model_choice") is None:
                remember_choice(workspace, choice)


def list_lessons(workspace: Workspace) -> list[dict[str, Any]]:
    """The oldest first."""
    rows = workspace.execute("SELECT id, taught_at, outcome FROM lessons ORDER BY id").fetchall()
    return [
        json.loads(outcome) | {"taught_at": taught_at, "can_be_undone": not _obstacle(workspace, number)}
        for number, taught_at, outcome in rows
    ]


def learned_in_words(lesson: dict[str, Any]) -> str:
    """Such as "30 labels". A lesson is given every label, so those that it sets aside are counted among them all."""
    taught = lesson["new"] + lesson["corrected"]
    if not (aside := lesson["set_aside"]):
        return counted(taught, "label")
    total = taught + lesson["repeated"]
    return f"{total - aside:,} of {counted(total, 'label')}, with {aside:,} set aside"


def check_undoable(workspace: Workspace, lesson: int) -> None:
    """Stop unless `undo_lesson` can undo it."""
    if not workspace.value("SELECT 1 FROM lessons WHERE id = ?", [lesson]):
        raise LifesentError(f"There is no lesson {lesson}. It may have been undone already.", code="no_lesson")
    if obstacle := _obstacle(workspace, lesson):
        raise LifesentError(f"Lesson {lesson} cannot be undone: {obstacle}.", code="lesson_is_final")


def tidy_models(folder: Path) -> None:
    """Point the link at the model in use, and delete the models that no undo can come back to."""
    if not (folder / MODELS).is_dir():
        return
    with locked(folder), reading_workspace(folder) as workspace:
        latest = workspace.execute("SELECT id FROM lessons ORDER BY id DESC LIMIT ?", [UNDOABLE + 1])
        in_use = stored_choice(workspace).model
        needed = [in_use, *(str(_model_folder(folder, number)) for (number,) in latest)]
        for model in (folder / MODELS).absolute().iterdir():
            if model.name.isdecimal() and str(model) not in needed:
                shutil.rmtree(model, ignore_errors=True)
        _link(folder, Path(in_use or ""))


def _teach(
    workspace: Workspace,
    earlier: ModelChoice,
    last_label: int,
    listener: Listener,
    *,
    force: bool,
    afresh: bool = False,
) -> dict[str, Any]:
    start = folder_of(earlier.model) if earlier.model and not afresh else None
    saved = open_model(start, earlier.accurate, earlier.classes)
    outcome = teach(
        saved.model, Source(labelled_texts(workspace, last_label), _COLUMNS), force=force, listener=listener
    )
    lesson = {"lesson": None, "afresh": afresh, **outcome.to_json(), "changes": None}
    if not outcome.updated:
        return lesson
    number = workspace.value(
        """INSERT INTO lessons (taught_at, last_label, earlier_choice, outcome)
        VALUES (?, ?, ?, '') RETURNING id""",
        [datetime.now(UTC).isoformat(timespec="seconds"), last_label, json.dumps(choice_as_json(workspace, earlier))],
    )
    taught = _model_folder(Path(workspace.folder or ""), number)
    # A lesson that was killed may have left one.
    shutil.rmtree(taught, ignore_errors=True)
    saved.save(taught)
    changes = _switch_model(workspace, earlier._replace(model=str(taught)), listener)
    lesson |= {"lesson": number, "changes": changes}
    workspace.execute("UPDATE lessons SET outcome = ? WHERE id = ?", [json.dumps(lesson), number])
    return lesson


def _link(folder: Path, model: Path) -> None:
    link, new_link = folder / CURRENT_MODEL, folder / f".{CURRENT_MODEL}"
    # Windows lets few users make links, and a folder of that name is the user's own.
    with suppress(OSError):
        if model.parent == folder.absolute() / MODELS:
            new_link.unlink(missing_ok=True)
            new_link.symlink_to(Path(MODELS, model.name), target_is_directory=True)
            new_link.replace(link)
        elif link.is_symlink():
            link.unlink()


def _model_folder(folder: Path, lesson: int) -> Path:
    return folder.absolute() / MODELS / str(lesson)


def _obstacle(workspace: Workspace, lesson: int) -> str | None:
    latest, earlier = workspace.execute("SELECT max(id), earlier_choice FROM lessons").fetchone()
    if lesson != latest:
        return "a later one builds on it"
    if stored_choice(workspace).model != str(_model_folder(Path(workspace.folder or ""), lesson)):
        return "the workspace has been given another model since"
    model = choice_from_json(workspace, json.loads(earlier)).model
    return "the model from before it is gone" if model and not folder_of(model).is_dir() else None


def _switch_model(
    workspace: Workspace, choice: ModelChoice, listener: Listener, *, finds_topics: bool = False
) -> dict[str, Any]:
    """Analyse every review with another model, and say what changed."""
    scorer, earlier_model = choice.scorer(None, listener), workspace.setting("model")
    _, before, _ = _verdicts(workspace)
    if model_hash(workspace, scorer) != earlier_model:
        if finds_topics:
            workspace.choose("SELECT id FROM editions WHERE FALSE")
            analyse_changes(workspace, scorer, is_expected=True)
        else:
            rescore(workspace, scorer)
        # The earlier scores stay, which makes an undo quicker.
        workspace.execute("DELETE FROM scores WHERE model NOT IN (?, ?)", [earlier_model, workspace.setting("model")])
    remember_choice(workspace, choice)
    editions, after, by_stars = _verdicts(workspace)
    now = {f"now_{VERDICTS[one]}": int(((after == one) & (before != one)).sum()) for one in (UNHAPPY, NEUTRAL, HAPPY)}
    is_rated = np.isin(by_stars, (UNHAPPY, HAPPY)) & ((before <= HAPPY) | (after <= HAPPY))
    return {
        "reviews": len(after),
        "changed": int((before != after).sum()),
        **now,
        "rated": int(is_rated.sum()),
        "agreed_before": int((is_rated & (before == by_stars)).sum()),
        "agreed_after": int((is_rated & (after == by_stars)).sum()),
        "examples": _examples(workspace, editions[before != after], after[before != after]),
    }


def _examples(workspace: Workspace, changed: np.ndarray, verdicts: np.ndarray) -> list[dict[str, Any]]:
    """A few that nobody labelled, which show what the model has carried over. They are named, and not quoted."""
    drawn = np.random.default_rng(0).permutation(len(changed))[: 20 * _EXAMPLES]
    editions = changed[drawn].tolist()
    found = zip(editions, verdicts[drawn].tolist(), labels_of(workspace, editions), strict=True)
    return [{"review": edition, "now": VERDICTS[verdict]} for edition, verdict, label in found if not label][:_EXAMPLES]


def _verdicts(workspace: Workspace) -> list[np.ndarray]:
    """Each review's edition, and its verdicts by its text and by its stars."""
    return workspace.arrays(("id", "by_text", "by_stars"), f"editions CROSS JOIN {SCORED} = id WHERE is_current")
