"""A source is where a series of exports comes from: the same kind of file, under the same tags.

Nothing is stored of it but its imports, so it is forgotten with them.
"""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice

from lifesent.export.cells import as_text
from lifesent.reading import ReadOptions, ReviewFile, getter, words
from lifesent.workspace import kept_columns
from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.stored import StoredImport
from lifesent.workspace.kept_columns import spelling_key

_ROLES = ("rating_column", "label_column", "date_column", "domain_column")
_KINDS = (kept_columns.product_columns, kept_columns.version_columns, kept_columns.platform_columns)
_SAMPLE_ROWS = 500


def same_source(imports: Sequence[StoredImport], columns: Sequence[str], tags: Mapping[str, str]) -> list[StoredImport]:
    """Those with these tags, and with half of their columns in common with these, or all that either has."""
    names, wanted = set(map(_key, columns)), _keyed(tags)

    def is_alike(one: StoredImport) -> bool:
        # What one export was given as a tag, the next may have as a column.
        its_tags = {name: value for name, value in _keyed(one.origin.tags).items() if name not in names}
        its_names = set(map(_key, one.origin.columns))
        # Format 1 did not note the columns that it left out.
        most = max(len(names), len(its_names)) if one.origin.has_clues else len(its_names)
        has_all_of_one = len(names & its_names) == min(len(names), len(its_names)) > 2
        return its_tags == wanted and (has_all_of_one or 2 * len(names & its_names) >= most)

    return list(filter(is_alike, imports))


def tags_conflict(tags: Mapping[str, str], others: Mapping[str, str]) -> bool:
    """Whether both give one column, with different values."""
    theirs = _keyed(others)
    return any(theirs.get(name, value) != value for name, value in _keyed(tags).items())


def recalled_answers(source: Sequence[StoredImport], columns: Sequence[str]) -> ReadOptions:
    """How its exports were read. Of two answers to one question, the later counts."""
    answers = {name: value for one in source for name, value in one.origin.answers.items() if value is not None}
    renamed = _in_place_of(source[-1].origin.columns, columns) if source else {}
    # A date or a domain is found by its values, but a survey has many a column that could be the text or the rating.
    for role in answers.keys() & {"text_column", "rating_column", "label_column"}:
        named = answers[role]
        answers[role] = renamed.get(named, named) if isinstance(named, str) else [renamed.get(n, n) for n in named]
    return ReadOptions(**answers)


def _in_place_of(earlier: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    """For the columns that are gone, the new ones that stand between the same neighbours."""
    pairs: list[tuple[str, str]] = []
    for change, start, stop, new_start, new_stop in SequenceMatcher(None, earlier, columns, False).get_opcodes():
        if change == "replace" and stop - start == new_stop - new_start:
            pairs += zip(earlier[start:stop], columns[new_start:new_stop], strict=True)
    names, its_names = set(map(_key, columns)), set(map(_key, earlier))
    # Several changed at once may have been put in another order too.
    moved = [(old, new) for old, new in pairs if _key(old) not in names and _key(new) not in its_names]
    return {old: new for old, new in moved if len(moved) == 1 or not set(words(old)).isdisjoint(words(new))}


def known_columns(workspace: Workspace, file: ReviewFile, source: Sequence[StoredImport]) -> dict[str, int]:
    """The number of each of a file's columns that its source's exports kept, under this name or an earlier one."""
    numbers = {name: number for one in source for name, number in one.layout["kept_columns"].items()}
    known = {name: numbers[name] for name in file.columns if name in numbers}
    if not source:
        return known
    last = source[-1]
    gone = [name for name in last.origin.columns if name in numbers and numbers[name] not in known.values()]
    unfit = [*last.origin.columns, *known, *file.layout.text_columns, *file.personal_columns]
    for name in (name for name in file.columns if name not in unfit):
        for earlier in gone:
            if _has_role_of(file, name, last, earlier) or _has_values_of(workspace, file, name, numbers[earlier]):
                known[name] = numbers[earlier]
                gone.remove(earlier)
                break
    return known


def _has_role_of(file: ReviewFile, name: str, last: StoredImport, earlier: str) -> bool:
    if any(getattr(file.layout, role) == name and last.layout[role] == earlier for role in _ROLES):
        return True
    # A product's name and its code are of one kind, and yet different columns.
    shares_a_word = not set(words(name)).isdisjoint(words(earlier))
    are_codes = {words(one)[-1:] == ["id"] for one in (name, earlier)}
    return shares_a_word and len(are_codes) == 1 and any(len(kind([name, earlier])) == 2 for kind in _KINDS)


def _has_values_of(workspace: Workspace, file: ReviewFile, name: str, number: int) -> bool:
    """Small numbers and yes or no are the values of many a column, so they show nothing."""
    cell_of = getter(name, file.columns)
    cells = [spelling_key(as_text(cell_of(record.fields))) for record in islice(file, _SAMPLE_ROWS)]
    cells = [cell for cell in cells if cell]
    stored = {spelling_key(as_text(cell)) for (cell,) in workspace.execute(f"SELECT DISTINCT c{number} FROM cells")}
    telling = {cell for cell in stored if not cell.isdecimal()} - {"yes", "no", "true", "false"}
    return 2 * sum(cell in telling for cell in cells) > len(cells)


def _key(name: str) -> str:
    return " ".join(words(name)) or name


def _keyed(tags: Mapping[str, str]) -> dict[str, str]:
    return {_key(name): spelling_key(value) for name, value in tags.items()}
