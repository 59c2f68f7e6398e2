"""The columns that a workspace keeps of an export, and those that say what a review is of."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from lifesent.config import suggest
from lifesent.errors import LifesentError
from lifesent.export.cells import as_unicode
from lifesent.reading import ReviewFile, getter, words
from lifesent.workspace.database import Workspace

_MOST_COLUMNS = 1000
"""Half of what a table of SQLite's can have."""
_THING = "(product|item|app|game|business|company|hotel|restaurant|store|shop|branch|brand|course)"
_PRODUCT_NAMES = (
    rf"(product )?{_THING}( name| title| handle)?|package name",
    rf"(product )?{_THING} ?id|(parent )?asin|sku|(store|shop|branch) address",
    r"(class|department|category)( name)?|name",
)
"""In order of preference."""
_VERSION_NAMES = (r"(app |review created )?version( name)?", r"(app )?version code")
_PLATFORM_NAMES = (r"platform|os|operating system|(review )?source|channel|site",)


def product_columns(columns: Collection[str], domain_columns: Sequence[str] = ()) -> list[str]:
    """Those that may say what a review is of, best first."""
    best, others = _named(columns, _PRODUCT_NAMES[:1]), _named(columns, _PRODUCT_NAMES[1:])
    return list(dict.fromkeys(best + [name for name in domain_columns if name in columns] + others))


def version_columns(columns: Collection[str]) -> list[str]:
    """Best first."""
    return _named(columns, _VERSION_NAMES)


def platform_columns(columns: Collection[str]) -> list[str]:
    """Those that say where a review was written."""
    return _named(columns, _PLATFORM_NAMES)


def find_column(file: ReviewFile, wanted: str, option: str) -> str:
    """The column that a user gives an `option`, as the file spells it, unless it names people."""
    column = spelt_in(file.columns, wanted) or wanted
    if column not in file.columns and not _is_nested(file, column):
        found = f"{file.name} has no column {wanted!r}. {suggest(wanted, file.columns)}"
        choices: dict[str, Any] = {option: file.columns}
        raise LifesentError(found, f"Give {{{option}}} another.", code="no_such_column", **choices)
    if column in file.personal_columns:
        found = f"Column {column!r} seems to hold people's names, ids or addresses, which stay out of reports."
        raise LifesentError(
            found, f"Give {{{option}}} another, or rename it if it names products.", code="unfit_column"
        )
    return column


def spelt_in(columns: Collection[str], wanted: str) -> str | None:
    """The one of `columns` that a name stands for, whatever its case and punctuation."""
    if wanted in columns:
        return wanted
    alike = [name for name in columns if words(name) == words(wanted)]
    return alike[0] if len(alike) == 1 and words(wanted) else None


def spelling_key(cell: str) -> str:
    """What all the spellings of a value share."""
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


def stored_columns(workspace: Workspace) -> dict[str, int]:
    """Each name with its number, in the order in which they came."""
    return dict(workspace.execute("SELECT name, id FROM columns ORDER BY id"))


def find_stored_column(workspace: Workspace, wanted: str) -> tuple[str, int]:
    """The name and the number of the column that a user asks for, by the name that any export gave it."""
    stored = stored_columns(workspace)
    if name := spelt_in(stored, wanted):
        return name, stored[name]
    renamed = dict(workspace.execute("SELECT key, value FROM imports, json_each(layout, '$.kept_columns')"))
    if name := spelt_in(renamed, wanted):
        return next(column for column in stored.items() if column[1] == renamed[name])
    known = suggest(wanted, list(stored)) if stored else ""
    raise LifesentError(
        f"{workspace.folder} keeps no column {wanted!r}. {known}".strip(),
        "A column that may name people is kept only if its export is added with {keep}.",
        code="no_such_column",
    )


def store_columns(workspace: Workspace, names: Sequence[str], known: Mapping[str, int]) -> dict[str, int]:
    """The number of each of an export's columns. Those that are `known` have theirs, and so have other spellings."""
    stored = stored_columns(workspace)
    numbers = {name: number for name in names if (number := known.get(name) or stored.get(name))}
    earlier = {name: number for name, number in stored.items() if number not in numbers.values()}
    for name in names:
        if name in numbers:
            continue
        if other := spelt_in(earlier, as_unicode(name)):
            numbers[name] = earlier.pop(other)
        elif workspace.value("SELECT count(*) FROM columns") < _MOST_COLUMNS:
            numbers[name] = workspace.value("INSERT INTO columns (name) VALUES (?) RETURNING id", [as_unicode(name)])
            workspace.execute(f"ALTER TABLE cells ADD COLUMN c{numbers[name]}")
    return {name: numbers[name] for name in names if name in numbers}


def keep_only_columns(workspace: Workspace, names: Mapping[int, str]) -> None:
    """Keep the columns with these numbers, under these names."""
    has_others = set(stored_columns(workspace).values()) != set(names)
    workspace.execute("DELETE FROM columns")
    workspace.execute_many("INSERT INTO columns VALUES (?, ?)", [(key, as_unicode(names[key])) for key in names])
    if has_others:
        # SQLite rewrites the table for each column that it drops, so it is copied once instead.
        kept = "".join(f", c{number}" for number in sorted(names))
        workspace.execute(f"CREATE TABLE kept_cells (edition INTEGER PRIMARY KEY{kept})")
        workspace.execute(f"INSERT INTO kept_cells SELECT edition{kept} FROM cells")
        workspace.execute("DROP TABLE cells")
        workspace.execute("ALTER TABLE kept_cells RENAME TO cells")


def _named(columns: Collection[str], patterns: Sequence[str]) -> list[str]:
    return [name for pattern in patterns for name in columns if re.fullmatch(pattern, " ".join(words(name)))]


def _is_nested(file: ReviewFile, column: str) -> bool:
    """Whether a name such as "shop.brand" reaches into some record."""
    value_of = getter(column, file.columns)
    return "." in column and any(value_of(record.fields) is not None for record in file)
