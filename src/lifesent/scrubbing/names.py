"""Where a review gives its own author's name. A workspace keeps no authors, so this is found as a row is imported."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from unicodedata import normalize

Span = tuple[int, int]

_WORD = re.compile(r"[^\W\d_]{2,}")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ASIDE = re.compile(r"[(),|\n]| - ")
_NOBODY = re.compile(
    r"(?i)\b(anonym\w*|anon|unknown|deleted|none|null|nan|user|customer|buyer|shopper|client|guest|member|reviewer"
    r"|travell?er|employee|kunde|cliente|usuario|utilisateur|nutzer)\b|用户|匿名"
)
"""What sites call someone who gave no name, as in "A Google user" or "Verified Buyer"."""
_ORDINARY = frozenset(
    """the and not no of in on at to for from with by my me we us you it its is am are was be do so an as or if he she
    his her our your this that just very too really still never always one two mr mrs ms dr miss will may can hope love
    like good great best better bad poor nice fine happy unhappy sad angry disappointed satisfied frustrated annoyed
    long short little small big large young old new fast quick early real true fair rich smart strong sharp price bill
    mark grant chase cook read rose joy page day week summer winter black white brown green blue red gray grey mom mum
    dad wife lover fan man guy girl lady boy kid kids dog cat book home app game player star stars""".split()  # noqa: SIM905
)
"""Parts of names and nicknames that a sentence is more likely to use as words."""
_INTRODUCTION = re.compile(r"(?i)(name is|name['’]s|i am|i['’]m|call me|regards|thanks|signed|[-–—~])\W*\Z")
_MID_SENTENCE = re.compile(r"\b[a-z]+,? +\Z")
_AFTER_SENTENCE = re.compile(r"[,.!?\n–—~-]\s*\Z")
_CONTEXT = 24
_WITHOUT_ACCENTS = {code: normalize("NFD", chr(code))[0] for code in (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))}


def names_in(text: str, author_cells: Iterable[Any]) -> str | None:
    """Where the text names its author, such as "4 12 80 84" for two places, or None. `name_spans` reads it."""
    spans: list[Span] = []
    lowered = _lower(text)
    for cell in author_cells:
        if type(cell) is not str:
            continue
        # Nearly every row ends here.
        if any(word in lowered for word in _WORD.findall(_lower(_HUMP.sub(" ", cell)))):
            for name in _ASIDE.split(cell):
                spans += () if _NOBODY.search(name) else _find_name(text, lowered, name.strip())
    return " ".join(f"{start} {stop}" for start, stop in sorted(set(spans))) or None


def is_nobody(author: str) -> bool:
    """Whether it is what a site calls everyone who gave no name. "Customer 17" is somebody."""
    return bool(_NOBODY.search(author)) and not any(map(str.isdigit, author))


def name_spans(names: str | None) -> list[Span]:
    """The start and stop of each place that `names_in` found. They may overlap."""
    offsets = list(map(int, (names or "").split()))
    return list(zip(offsets[::2], offsets[1::2], strict=True))


def names_of(text: str, names: str | None) -> set[str]:
    """The names themselves, to look for in the other cells of the text's row."""
    return {text[start:stop] for start, stop in name_spans(names)}


def _find_name(text: str, lowered: str, name: str) -> Iterator[Span]:
    """The whole name in any case, and each of its words where it is written as a name."""
    words = set(_WORD.findall(_lower(_HUMP.sub(" ", name))))
    if not words:
        return
    for start, stop in _occurrences(lowered, _lower(name)):
        if not words <= _ORDINARY or (_lower(name) not in words and text[start:stop].istitle()):
            yield start, stop
    for word in words:
        for start, stop in _occurrences(lowered, word):
            if _is_written_as_a_name(text, start, stop):
                yield start, stop


def _is_written_as_a_name(text: str, start: int, stop: int) -> bool:
    word, before = text[start:stop], text[max(0, start - _CONTEXT) : start]
    is_signature = not _WORD.search(text, stop, stop + _CONTEXT) and bool(_AFTER_SENTENCE.search(before))
    if _lower(word) in _ORDINARY:
        # "Will buy again" has a capital too, and so has "I WILL NOT".
        return word.istitle() and (is_signature or bool(_MID_SENTENCE.search(before) or _INTRODUCTION.search(before)))
    return not word.islower() or is_signature or bool(_INTRODUCTION.search(before))


def _occurrences(text: str, word: str) -> Iterator[Span]:
    """As a whole word. Compiling a pattern for each author would take longer than the rest of an import."""
    start = text.find(word)
    while start >= 0:
        stop = start + len(word)
        # Only scripts that have capitals are sure to put spaces between words.
        if not (text[start - 1 : start].islower() or text[stop : stop + 1].islower()):
            yield start, stop
        start = text.find(word, stop)


def _lower(text: str) -> str:
    """Without capitals or accents, which people drop when they sign. It keeps its length, which "İ" would change."""
    return text.lower() if text.isascii() else text.translate(_WITHOUT_ACCENTS).lower()
