"""The rule of a search: whole words, in any case, with any apostrophe. `patternOf` in the page's script is the same."""

import json
import re
import unicodedata
from functools import reduce

import numpy as np

from lifesent.text.arrow_strings import as_arrow, as_numpy
from lifesent.workspace.database import Workspace

_TERM = re.compile(r'["“”„]([^"“”„]+)["“”„]|([^\s"“”„]+)')
_APOSTROPHES = "'’‘ʼ"
_UNSPACED = "[\u0e00-\u109f\u1780-\u17ff\u3005-\u9fff\uac00-\ud7af\ufe00-\ufe0f]"
"""Scripts in which no space marks a word's end, from Thai to Korean, and the marks that style an emoji."""
_BATCH = 5000


def editions_with(workspace: Workspace, editions: np.ndarray, search: str) -> np.ndarray:
    """Those that have every word of the search, and every phrase in quotes."""
    import pyarrow.compute as pc

    found = _TERM.findall(unicodedata.normalize("NFC", search))
    if not (terms := [term for phrase, word in found if (term := " ".join((phrase or word).split()))]):
        return editions
    # SQLite cannot tell whole words, but it quickly passes over most texts.
    tables, values = "texts", list(map(_rough_pattern, terms))
    # Reading every text in turn is quicker than looking up most of them.
    if 2 * len(editions) < (workspace.value("SELECT max(edition) FROM texts") or 0):
        tables = "json_each(?) AS wanted CROSS JOIN texts ON edition = wanted.value"
        values.insert(0, json.dumps(editions.tolist()))
    tests = " AND ".join(["text LIKE ?"] * len(terms))
    rows = workspace.execute(f"SELECT edition, CAST(text AS BLOB) FROM {tables} WHERE {tests}", values)
    kept = [editions[:0]]
    while batch := rows.fetchmany(_BATCH):
        numbers, texts = zip(*batch, strict=True)
        column = as_arrow(b"".join(texts), texts)
        has = [pc.match_substring_regex(column, _pattern(term), ignore_case=True) for term in terms]
        kept.append(np.array(numbers)[as_numpy(pc.indices_nonzero(reduce(pc.and_, has)))])
    return editions[np.isin(editions, np.concatenate(kept))]


def _pattern(term: str) -> str:
    """For RE2. A star at either end lets the word go on."""
    letters = term.strip("*") or term
    others = {" ": r"[\s\p{Z}]+"} | dict.fromkeys(_APOSTROPHES, f"[{_APOSTROPHES}]")
    apart = rf"[^\p{{L}}\p{{M}}\p{{N}}]|{_UNSPACED}"
    before, after = f"(^|{apart})" * _is_in_a_word(term[0]), f"($|{apart})" * _is_in_a_word(term[-1])
    return before + "".join(others.get(one) or re.escape(one) for one in letters) + after


def _is_in_a_word(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LMN" and not re.match(_UNSPACED, letter)


def _rough_pattern(term: str) -> str:
    """For LIKE, which ignores the case of ASCII alone."""

    def rough(letter: str) -> str:
        has_other_forms = letter in _APOSTROPHES or not (letter.isascii() or letter.lower() == letter.upper())
        return "%" if letter in " *" else "_" if has_other_forms else letter

    return f"%{''.join(map(rough, term))}%"
