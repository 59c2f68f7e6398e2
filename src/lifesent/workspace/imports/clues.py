"""What rows tell of which review they are, as arrays, and the pairs of rows whose clues agree."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from lifesent.workspace.database import Workspace
from lifesent.workspace.verdicts import UNRATED

LONG_TEXT = 40
"""Two people seldom write the same so many characters."""
Clues = np.ndarray
"""A record for each wording of each review, with the fields of `_FIELDS`. 0 is for unknown."""
Pairs = tuple[Clues, Clues]
"""Some new rows, and side by side with them some stored ones."""
_Places = tuple[np.ndarray, np.ndarray]

_FIELDS = {
    "review": "review",
    "body": "body_hash",
    "import": "min(import_id)",
    "is_long": f"max(length) >= {LONG_TEXT}",
    "id": "max(id_hash) FILTER (WHERE import_id IN (SELECT value FROM json_each(:id)))",
    "product": "max(nullif(product_hash, 0)) FILTER (WHERE import_id IN (SELECT value FROM json_each(:product)))",
    "tags": "1 + max(import_id IN (SELECT value FROM json_each(:tags)))",
    "author": "max(nullif(author_hash, 0))",
    "rating": f"""max(coalesce(2 * CAST(100 * rating AS INTEGER) + 1, 2 * by_stars + 2))
        FILTER (WHERE by_stars != {UNRATED})""",
    "minute": "max(minute)",
    "first_day": "min(nullif(first_day, 0))",
    "last_day": "max(last_day)",
}
_WIDE = ("review", "body", "id", "product", "author")
OTHER_CLUES = ("tags", "product", "author", "rating")
"""Beside a row's text, id and date."""
_MIXER = np.int64(0x2545F4914F6CDD1D)


def read_clues(workspace: Workspace, which: str, number: int, **imports: Sequence[int]) -> Clues:
    """Of the editions that meet a condition, in which :number is an import's.

    The keywords list the imports whose `id` and `product` count, those with other `tags`, and any that the
    condition names.
    """
    fields = ", ".join(f'coalesce({value}, 0) AS "{name}"' for name, value in _FIELDS.items())
    rows = f"(SELECT {fields} FROM editions WHERE {which} GROUP BY review, body_hash)"
    values = {"number": number} | {name: json.dumps(numbers) for name, numbers in imports.items()}
    columns = workspace.arrays([f'"{name}"' for name in _FIELDS], rows, values)
    return np.asarray(np.rec.fromarrays(columns, [(name, "i8" if name in _WIDE else "i4") for name in _FIELDS]))


def read_outline(workspace: Workspace, number: int) -> Clues:
    """Of each row of an import, only its review, its days and whether it is long."""
    fields = {"review": "review", "first_day": "first_day", "last_day": "last_day", "is_long": f"length >= {LONG_TEXT}"}
    rows = "import_rows held CROSS JOIN editions ON id = edition WHERE held.import_id = ?"
    return np.asarray(
        np.rec.fromarrays(workspace.arrays(fields.values(), rows, [number]), [(name, "i8") for name in fields])
    )


def agree(new: Clues, old: Clues, clue: str) -> np.ndarray:
    """For rows side by side, whether both have the clue, and it is the same."""
    return (new[clue] == old[clue]) & (new[clue] != 0)


def differ(new: Clues, old: Clues, *clues: str) -> np.ndarray:
    """For rows side by side, whether any clue that both have is not the same."""
    return np.any([(new[clue] != old[clue]) & (new[clue] != 0) & (old[clue] != 0) for clue in clues], axis=0)


def days_apart(new: Clues, old: Clues) -> np.ndarray:
    """For rows side by side, the fewest days between them. 0 if either has no date, or they have one instant."""
    gaps = np.maximum(new["first_day"] - old["last_day"], old["first_day"] - new["last_day"]).clip(min=0)
    return np.where((new["last_day"] == 0) | (old["last_day"] == 0) | agree(new, old, "minute"), 0, gaps)


def has_exact_day(rows: Clues) -> np.ndarray:
    """False for an age such as "a month ago", and for no date."""
    return (rows["first_day"] == rows["last_day"]) & (rows["last_day"] != 0)


def times_repeated(rows: Clues, clue: str) -> np.ndarray:
    """For each row, how many have its value of the clue."""
    _, places, counts = np.unique(rows[clue], return_inverse=True, return_counts=True)
    return counts[places]


def equal_pairs(new: Clues, old: Clues, *clues: str) -> Pairs:
    """Rows with the same values of these clues. The second of equal new rows pairs with the second stored one."""
    new_places, old_places = _equal_places(new, old, clues)
    return new[new_places], old[old_places]


def agreeing_pairs(new: Clues, old: Clues) -> Pairs:
    """Rows with one text, whose dates can be the same, and that differ in no clue that both have."""
    is_free = np.ones(len(new), bool), np.ones(len(old), bool)
    found = [(np.zeros(0, int), np.zeros(0, int))]
    kinds = product(_by_known_clues(new), _by_known_clues(old))
    # Rows that have the most to go by choose first.
    for (clues, these), (others, those) in sorted(kinds, key=lambda both: -len(both[0][0] & both[1][0])):
        these, those, shared = these[is_free[0][these]], those[is_free[1][those]], clues & others
        plain = sorted(shared - {"minute", "last_day", "dated"})
        if "dated" in shared and shared.isdisjoint({"minute", "last_day"}):
            pairs = _overlapping_places(new[these], old[those], plain)
        else:
            date = [clue for clue in ("minute", "last_day") if clue in shared][:1]
            pairs = _equal_places(new[these], old[those], plain + date)
        found.append((these[pairs[0]], those[pairs[1]]))
        is_free[0][found[-1][0]] = is_free[1][found[-1][1]] = False
    new_places, old_places = np.concatenate(found, axis=1)
    return new[new_places], old[old_places]


def _by_known_clues(rows: Clues) -> Iterator[tuple[set[str], np.ndarray]]:
    """Each set of clues that some rows have, with their places. "last_day" is known only of an exact day."""
    known = {clue: rows[clue] != 0 for clue in ("id", "minute", *OTHER_CLUES)}
    known |= {"last_day": has_exact_day(rows), "dated": rows["last_day"] != 0}
    kinds = np.packbits(np.array(list(known.values()), ndmin=2), axis=0)[0]
    for kind, first in zip(*np.unique(kinds, return_index=True), strict=True):
        yield {"body"} | {clue for clue in known if known[clue][first]}, np.flatnonzero(kinds == kind)


def _equal_places(new: Clues, old: Clues, clues: Sequence[str]) -> _Places:
    return np.intersect1d(_numbered(new, clues), _numbered(old, clues), return_indices=True)[1:]


def _overlapping_places(new: Clues, old: Clues, clues: Sequence[str]) -> _Places:
    """Rows with the same clues whose ranges of days overlap, paired in order of time."""
    waiting = defaultdict(list)
    for key, first, last, place in sorted(_with_days(old, clues), reverse=True):
        waiting[key].append((first, last, place))
    pairs = []
    for key, first, last, place in sorted(_with_days(new, clues)):
        stored = waiting[key]
        while stored and stored[-1][1] < first:
            stored.pop()
        if stored and stored[-1][0] <= last:
            pairs.append((place, stored.pop()[2]))
    new_places, old_places = np.array(pairs, int).reshape(-1, 2).T
    return new_places, old_places


def _with_days(rows: Clues, clues: Sequence[str]) -> Iterator[tuple[int, int, int, int]]:
    columns = _keys(rows, clues), rows["first_day"], rows["last_day"], np.arange(len(rows))
    return zip(*(column.tolist() for column in columns), strict=True)


def _keys(rows: Clues, clues: Sequence[str]) -> np.ndarray:
    """One hash of several clues."""
    keys = np.zeros(len(rows), np.int64)
    for clue in clues:
        keys = (keys + rows[clue]) * _MIXER
    return keys


def _numbered(rows: Clues, clues: Sequence[str]) -> np.ndarray:
    """Keys that also say how many earlier rows have the same."""
    keys = _keys(rows, clues)
    order = np.argsort(keys, kind="stable")
    keys[order] += np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return keys
