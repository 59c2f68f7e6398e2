"""Add an export to a lasting workspace."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from lifesent.analysis.listener import counted, tallied
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source
from lifesent.errors import LifesentError
from lifesent.reading import Recall, ReviewFile, listing
from lifesent.topics.finding import Finder
from lifesent.topics.teachers.chat import NO_LLM, Llm
from lifesent.topics.teachers.chat.server import connected
from lifesent.workspace import kept_columns, schema
from lifesent.workspace.analysing import analyse_changes
from lifesent.workspace.database import Workspace, changing_workspace, check_usable, is_workspace, reading_workspace
from lifesent.workspace.imports import editions, removing, rows, sources
from lifesent.workspace.imports.matching import match_imports
from lifesent.workspace.imports.stored import Origin, Overlap, StoredImport, count_reviews, find_import, stored_imports
from lifesent.workspace.stored_scores import remember_choice

_KINDS_OF_ROW = {"new": "new", "edited": "edited", "known": "already there", "repeated": "repeating another's id"}
_PARTS = ("sheet", "records_key")
"""One file can hold several exports."""


def add_export(
    source: Source,
    folder: Path,
    scorer: Scorer,
    choice: ModelChoice,
    finder: Finder | None = None,
    keep: Sequence[str] = (),
    tag: Mapping[str, str] | None = None,
    overlap: Overlap | None = None,
    llm: Llm = NO_LLM,
) -> dict[str, Any]:
    """Store and analyse all of it, or nothing. `choice` is how the scorer's model was opened."""
    if is_workspace(source.path):
        raise LifesentError(f"{source.path} is a workspace. Add the exports that it was made from.")
    if overlap not in (None, *get_args(Overlap)):
        found = f"{overlap!r} does not say whether rows are stored reviews."
        raise LifesentError(found, "Give {overlap:same} or {overlap:different}.", code="bad_option")
    check_usable(folder)
    tags, checksum = {str(name): str(value) for name, value in (tag or {}).items()}, rows.checksum_of(source.path)
    recall = recall_from(folder, tags, checksum)
    with connected(llm, scorer.listener) as chat, rows.opened_export(source, scorer, recall) as file:
        asked = [kept_columns.find_column(file, name, "keep") for name in keep]
        if taken := [name for name in tags if kept_columns.spelt_in(file.columns, name)]:
            found = f"{file.name} has its own column {listing(taken)}."
            raise LifesentError(found, "Give {tag} another name.", code="unfit_column")
        with changing_workspace(folder, scorer.listener) as workspace:
            origin = rows.origin_of(file, scorer, tags)._replace(overlap=overlap)
            added = _store(workspace, file, scorer, origin, asked, checksum)
            analyse_changes(workspace, scorer, finder, chat)
            remember_choice(workspace, choice)
            return added


def recall_from(folder: Path, tags: Mapping[str, str], checksum: str | None) -> Recall:
    """Tells from a file's columns how the workspace, which may be new, has read the same source."""
    try:
        with reading_workspace(folder) as workspace:
            imports = stored_imports(workspace)
    except LifesentError:
        # If it is damaged, whatever goes on to use it says so.
        imports = []
    # A file that comes again is read as it was before, whatever its source has done since.
    imports.sort(key=lambda one: bool(checksum) and one.checksum == checksum)
    return lambda columns: sources.recalled_answers(sources.same_source(imports, columns, tags), columns)


def rows_in_words(added: dict[str, Any]) -> str:
    """What became of the rows, from the result of `add_export`."""
    kinds = tallied({label: added[key] for key, label in _KINDS_OF_ROW.items()}) or "none new"
    again = " They replace the earlier reading of this file." if added["replaces"] else ""
    return f"{counted(added['rows'], 'row')}: {kinds}.{again}"


def _store(
    workspace: Workspace, file: ReviewFile, scorer: Scorer, origin: Origin, asked: list[str], checksum: str | None
) -> dict[str, Any]:
    """Leaves the new editions chosen."""
    imports = stored_imports(workspace)
    known = sources.known_columns(workspace, file, sources.same_source(imports, origin.columns, origin.tags))
    earlier = _read_otherwise(imports, file, origin, checksum)
    if earlier:
        its_tags = {name: value for name, value in earlier.origin.tags.items() if name not in file.columns}
        origin = origin._replace(tags=its_tags | origin.tags)
        links = editions.links_of(workspace, earlier.id)
        removing.delete_import(workspace, earlier.id)
    columns = rows.with_ratings(file, [*_columns_to_keep(workspace, file, [*known, *asked]), *origin.tags])
    numbers, first_edition = kept_columns.store_columns(workspace, columns, known), rows.next_edition(workspace)
    number = rows.store_rows(workspace, file, scorer, numbers, origin, checksum, earlier.id if earlier else None)
    for statement in schema.CLUE_INDEXES:
        workspace.execute(statement)
    edited = 0
    if earlier:
        removing.match_again(workspace, since=number, asking_about=number, links=links)
    else:
        match_imports(workspace, since=number, asking_about=number)
        edited = editions.settle(workspace, since=number)

    held, reviews, new = workspace.execute(
        """SELECT count(*), count(DISTINCT review), count(DISTINCT review) FILTER (WHERE review >= ?)
        FROM import_rows held CROSS JOIN editions ON id = edition WHERE held.import_id = ?""",
        [first_edition, number],
    ).fetchone()
    workspace.choose("SELECT id FROM editions WHERE id >= ?", [first_edition])
    return {
        "import": number,
        "file": find_import(workspace, number).file,
        "rows": held,
        "new": new,
        "edited": edited,
        "known": reviews - new - edited,
        "repeated": held - reviews,
        "replaces": bool(earlier),
        "reviews": count_reviews(workspace),
        "left_out": [name for name in file.columns if name not in [*numbers, *file.layout.text_columns]],
    }


def _read_otherwise(
    imports: Sequence[StoredImport], file: ReviewFile, origin: Origin, checksum: str | None
) -> StoredImport | None:
    """The import of these very reviews, if it had other answers. Another sheet, or another tag's value, is not that."""
    for one in reversed(imports):
        is_same_part = all(one.layout["dialect"].get(key) == file.layout.dialect.get(key) for key in _PARTS)
        is_others = sources.tags_conflict(origin.tags, one.origin.tags) and origin.overlap != "same"
        if checksum and one.checksum == checksum and is_same_part and not is_others:
            then, now = (
                [layout[key] for key in ("encoding", "dialect", "text_columns")]
                for layout in (one.layout, file.layout.to_json())
            )
            given = {"domain": origin.domain, "exported_on": origin.exported_on}
            is_said_anew = any(value not in (None, getattr(one.origin, name)) for name, value in given.items())
            has_new_tags = not origin.tags.items() <= one.origin.tags.items()
            return one if then != now or origin.answers != one.origin.answers or is_said_anew or has_new_tags else None
    return None


def _columns_to_keep(workspace: Workspace, file: ReviewFile, asked: list[str]) -> list[str]:
    """A column that the workspace keeps is kept again, since a small export cannot show that it is safe."""
    stored, safe = kept_columns.stored_columns(workspace), file.safe_columns
    others = [name for name in file.columns if name not in file.layout.text_columns]
    wanted = [name for name in others if name in safe or name in asked or kept_columns.spelt_in(stored, name)]
    nested = [name for name in stored if "." in name and not kept_columns.spelt_in(file.columns, name)]
    return list(dict.fromkeys(wanted + asked + nested))
