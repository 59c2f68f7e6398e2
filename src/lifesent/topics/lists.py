"""A list of topics as a user writes it, and as a report keeps it: `login: log in, sign in, password`."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from lifesent.errors import LifesentError
from lifesent.reading import as_text, from_path, listing
from lifesent.topics.finding import Finder
from lifesent.topics.matching import Topic, can_match

TopicList = str | os.PathLike[str] | Sequence[str] | Mapping[str, Sequence[str]]
"""A file, names between commas, a list of names, or each name with its words."""

_HEADING = "# One topic a line: its name, a colon, and the words that show it. Edit it, and use it as the topics.\n"
_FILE_NAME = re.compile(r"[^,]*(\.\w{2,4}|[/\\][^,]*\.\w+)")
_SEPARATOR = re.compile(r"[:,;|\t：，、；]")
_REMARK = re.compile(r"#|sep=")
_NAME_HEADING, _WORDS_HEADING = re.compile(r"(?i)topics?|name"), re.compile(r"(?i)(key ?)?words?( ?\d+)?")
_MOST_TOPICS = 200


def finder_for(given: TopicList | bool | None) -> Finder | None:
    """The source of the topics asked for. True means "discover them", and None and False mean none."""
    if given is None or isinstance(given, bool):
        return Finder() if given else None
    return Finder(_read_topics(given))


def _read_topics(given: TopicList) -> list[Topic]:
    """Parse a list of topics. A name that is given alone has no words yet."""
    where = "the topics option"
    if isinstance(given, Mapping):
        lines = [[name, *(_cells(words) if isinstance(words, str) else words)] for name, words in given.items()]
    elif isinstance(given, os.PathLike) or (isinstance(given, str) and _names_a_file(given)):
        where, lines = os.fspath(given), _lines_of(Path(given))
    else:
        lines = list(map(_cells, _split_in_topics(given) if isinstance(given, str) else given))
    words: dict[str, list[str]] = {}
    for cells in filter(None, lines):
        if unmatchable := [cell for cell in cells if not can_match(cell)]:
            raise LifesentError(f"{where}: {listing(unmatchable)} in the topic {cells[0]!r} has no word. Remove it.")
        words.setdefault(cells[0], []).extend(cells[1:])
    if not 1 <= len(words) <= _MOST_TOPICS:
        raise LifesentError(
            f"{where} lists {len(words):,} topics. Give 1 to {_MOST_TOPICS}, each as in `login: sign in, password`."
        )
    return [Topic(name, tuple(dict.fromkeys(phrases))) for name, phrases in words.items()]


def topics_as_text(topics: Iterable[Topic]) -> str:
    """The topics as the text of a saved list, which `finder_for` reads back."""
    return _HEADING + "".join(f"{topic.name}: {', '.join(topic.words)}\n" for topic in topics)


def _names_a_file(given: str) -> bool:
    return os.path.isfile(given) or _FILE_NAME.fullmatch(given) is not None  # noqa: PTH113 (it may be too long for one)


def _split_in_topics(typed: str) -> list[str]:
    """Split a typed list at its commas, except those between the words that follow a colon."""
    return re.split(r"[;\n]" if ":" in typed else r"[,;\n]", typed)


def _lines_of(path: Path) -> list[list[str]]:
    try:
        lines = [line for _, line in as_text(from_path(path, None), None).lines()]
    except OSError as error:
        raise LifesentError(f"The list of topics {path} cannot be read ({error.strerror}).") from None
    except LifesentError:
        lines = None
    if lines is None or "".join(lines).lstrip().startswith(("{", "[")):
        raise LifesentError(f"{path} is not a list of topics. Save it as text or CSV in UTF-8, with one topic a line.")
    rows = [cells for cells in map(_cells, lines) if cells and not _REMARK.match(cells[0])]
    header = next(filter(_is_header, rows), None)
    if header and not all(map(_WORDS_HEADING.fullmatch, header[1:])):
        raise LifesentError(f"{path} has the columns {listing(header)}. Keep only the topic, and then its words.")
    # Whatever is above a header is the sheet's title.
    return rows[rows.index(header) + 1 :] if header else rows


def _is_header(cells: list[str]) -> bool:
    has_words = any(map(_WORDS_HEADING.fullmatch, cells))
    return (
        any(map(_NAME_HEADING.fullmatch, cells))
        if has_words
        else [cell.lower() for cell in cells] in (["topic"], ["topics"])
    )


def _cells(line: str) -> list[str]:
    """A line's cells, whether a spreadsheet saved it with commas, semicolons or tabs, and with quotes."""
    cells = (" ".join(cell.split()).strip("\"'“” ").lstrip("-*• ") for cell in _SEPARATOR.split(line))
    return list(filter(None, cells))
