"""Add an export to a lasting workspace."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source
from lifesent.errors import LifesentError
from lifesent.reading import ReviewFile, listing
from lifesent.topics.finding import Finder
from lifesent.workspace import kept_columns
from lifesent.workspace.analysing import analyse_changes
from lifesent.workspace.database import (
    Workspace,
    changing_workspace,
    check_usable,
    is_workspace,
)
from lifesent.workspace.imports.rows import opened_export, store_export
from lifesent.workspace.imports.stored import count_reviews, stored_imports
from lifesent.workspace.stored_scores import remember_choice


def add_export(
    source: Source,
    folder: Path,
    scorer: Scorer,
    choice: ModelChoice,
    finder: Finder | None = None,
    keep: Sequence[str] = (),
    tag: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """Store and analyse all of it, or nothing. `choice` is how the scorer's model was opened."""
    if is_workspace(source.path):
        raise LifesentError(f"{source.path} is a workspace. Add the exports that it was made from.")
    check_usable(folder)
    with opened_export(source, scorer) as file:
        asked = [kept_columns.find_column(file, name, "keep") for name in keep]
        tags = {str(name): str(value) for name, value in (tag or {}).items()}
        if taken := [name for name in tags if kept_columns.spelt_in(file.columns, name)]:
            found = f"{file.name} has its own column {listing(taken)}."
            raise LifesentError(found, "Give {tag} another name.", code="unfit_column")
        with changing_workspace(folder, scorer.listener) as workspace:
            columns = _columns_to_keep(workspace, file, asked)
            import_id, tally = store_export(workspace, file, scorer, columns, source.path, tags)
            analyse_changes(workspace, scorer, finder)
            remember_choice(workspace, choice)
            added = stored_imports(workspace)[-1]
            reviews = count_reviews(workspace)
    left_out = [name for name in file.columns if name not in [*added.layout["kept_columns"], *file.layout.text_columns]]
    return {"import": import_id, "file": added.file, **tally._asdict(), "reviews": reviews, "left_out": left_out}


def _columns_to_keep(workspace: Workspace, file: ReviewFile, asked: list[str]) -> list[str]:
    """A column that the workspace keeps is kept again, since a small export cannot show that it is safe."""
    stored, safe = kept_columns.stored_columns(workspace), file.safe_columns
    others = [name for name in file.columns if name not in file.layout.text_columns]
    wanted = [name for name in others if name in safe or kept_columns.spelt_in(stored, name)]
    nested = [name for name in stored if "." in name and not kept_columns.spelt_in(file.columns, name)]
    return list(dict.fromkeys(wanted + asked + nested))
