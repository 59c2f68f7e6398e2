"""A list of topics as a user writes it, and as a report keeps it: `login: log in, sign in, password`."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lifesent.errors import LifesentError
from lifesent.reading import as_text, from_path, listing
from lifesent.topics.finding import Finder
from lifesent.topics.matching import can_match
from lifesent.topics.topic import Side, Topic
from lifesent.topics.words import words_of

Phrases = str | Sequence[str]
TopicList = str | os.PathLike[str] | Sequence[str] | Mapping[str, Phrases | Mapping[str, Phrases]]
"""A file, names between commas, a list of names, or each name with its words or with a dict of its details."""
MOST_TOPICS = 200

_HEADING = """# A topic a line: its name, a colon, and the words that show it. Edit it, and use it as the topics.
# Indented lines under it may give its subject, what to except, an example, and only complaints or only praise.
"""
_HEADING_OF_0_2 = "# One topic a line: its name"
"""That release saved phrases whose words had to stand together."""
_DETAILS = ("words", "subject", "except", "example", "only")
_PLURALS = {"examples": "example", "exclusions": "except"}
_DETAIL = re.compile(r"(?i)[\s,;]+[-*•\s\"]*(subject|except|exclusions|examples?|only)\"?\s*[:,;\t](.*)")
_SIDES: dict[str, Side] = {"complaints": "complaint", "complaint": "complaint", "praise": "praise"}
_FILE_NAME = re.compile(r"[^,]*(\.\w{2,4}|[/\\][^,]*\.\w+)")
_SEPARATOR = re.compile(r"[:,;|\t：，、；]")
_REMARK = re.compile(r"#|sep=")
_NAME_HEADING, _WORDS_HEADING = re.compile(r"(?i)topics?|name"), re.compile(r"(?i)(key ?)?words?( ?\d+)?")
_LONGEST_NAME = 200


class _Entry(NamedTuple):
    """Some values of one of a topic's `_DETAILS`."""

    name: str
    detail: str
    values: Sequence[str]


def finder_for(given: TopicList | bool | None) -> Finder | None:
    """The source of the topics asked for. True means "discover them", and None and False mean none."""
    if given is None or isinstance(given, bool):
        return Finder() if given else None
    is_file = isinstance(given, os.PathLike) or (isinstance(given, str) and _names_a_file(given))
    return Finder(_read_topics(given, is_file=is_file), is_saved=is_file)


def checked_topic(topic: Topic) -> Topic:
    """One that a person has typed, ready to count and fit for a saved list."""
    name = " ".join(topic.name.split())
    if _cells(name) != [name] or _REMARK.match(name) or len(name) > _LONGEST_NAME:
        raise LifesentError(
            f"{listing([name])} cannot name a topic. Give a few words, without commas, colons or quotes around them.",
            code="bad_topic",
        )
    words, exclusions = (tuple(_cells(",".join(phrases))) for phrases in (topic.words, topic.exclusions))
    examples = tuple(" ".join(example.split()) for example in topic.examples if example.strip())
    topic = Topic(name, words, " ".join(topic.subject.split()), exclusions, examples, topic.side)
    _check_phrases(topic, "The list of topics")
    return Finder([topic]).completed()[0]


def topics_as_text(topics: Iterable[Topic]) -> str:
    """The topics as the text of a saved list, which `finder_for` reads back."""
    return _HEADING + "".join(f"{line}\n" for topic in topics for line in _as_lines(topic))


def _as_lines(topic: Topic) -> Iterator[str]:
    is_name_alone = topic.words == topic.examples == (topic.name,)
    yield topic.name if is_name_alone else f"{topic.name}: {', '.join(topic.words)}"
    if topic.subject not in ("", topic.name):
        yield f"  subject: {topic.subject}"
    if topic.exclusions:
        yield f"  except: {', '.join(topic.exclusions)}"
    if not is_name_alone:
        yield from (f"  example: {example}" for example in topic.examples)
    if topic.side:
        yield f"  only: {'praise' if topic.side == 'praise' else 'complaints'}"


def _read_topics(given: Any, *, is_file: bool) -> list[Topic]:
    """Parse a list of topics. A name that is given alone has no words yet."""
    where = "the topics option"
    if isinstance(given, Mapping):
        entries = _entries_of_dict(given)
    elif is_file:
        where, entries = os.fspath(given), _entries_of_file(Path(given))
    else:
        entries = _entries_of_lines(_split_in_topics(given) if isinstance(given, str) else given)
    details: dict[str, dict[str, list[str]]] = {}
    for name, detail, values in entries:
        if detail not in _DETAILS:
            raise LifesentError(f"{where}: the topic {name!r} has {detail!r}. Give any of {listing(_DETAILS)}.")
        details.setdefault(name, {one: [] for one in _DETAILS})[detail] += values
    if not 1 <= len(details) <= MOST_TOPICS:
        raise LifesentError(
            f"{where} lists {len(details):,} topics. Give 1 to {MOST_TOPICS}, each as in `login: sign in, password`."
        )
    return [_as_topic(name, of_topic, where) for name, of_topic in details.items()]


def _as_topic(name: str, details: dict[str, list[str]], where: str) -> Topic:
    words, subjects, exclusions, examples, sides = (tuple(dict.fromkeys(details[one])) for one in _DETAILS)
    if len(sides) > 1 or not {side.lower() for side in sides} <= _SIDES.keys():
        raise LifesentError(f"{where}: the topic {name!r} is only {listing(sides)}. Give complaints or praise.")
    topic = Topic(name, words, " ".join(subjects), exclusions, examples, _SIDES[sides[0].lower()] if sides else None)
    _check_phrases(topic, where)
    return topic


def _check_phrases(topic: Topic, where: str) -> None:
    phrases = (topic.name, *topic.words, *topic.exclusions, *topic.examples)
    if unmatchable := [phrase for phrase in phrases if not can_match(phrase)]:
        found = f"{where}: {listing(unmatchable)} in the topic {topic.name!r} has no word."
        raise LifesentError(f"{found} Remove it.", code="bad_topic")


def _entries_of_dict(given: Mapping[str, Phrases | Mapping[str, Phrases]]) -> Iterator[_Entry]:
    for name, details in given.items():
        yield _Entry(name, "words", [])
        for key, values in details.items() if isinstance(details, Mapping) else [("words", details)]:
            detail = _PLURALS.get(key, key)
            yield _Entry(name, detail, _values(detail, values) if isinstance(values, str) else values)


def _entries_of_lines(lines: Iterable[str]) -> Iterator[_Entry]:
    name = None
    for line in lines:
        if name and (found := _DETAIL.match(line)):
            detail = _PLURALS.get(found[1].lower(), found[1].lower())
            yield _Entry(name, detail, _values(detail, found[2]))
        elif cells := _cells(line):
            name = cells[0]
            yield _Entry(name, "words", cells[1:])


def _entries_of_file(path: Path) -> Iterator[_Entry]:
    lines = _lines_of(path)
    entries = _entries_of_lines(_below_any_header(lines, path))
    if not any(line.lstrip('"').startswith(_HEADING_OF_0_2) for line in lines):
        return entries
    return map(_as_written, entries)


def _as_written(entry: _Entry) -> _Entry:
    """The entry with its phrases in brackets. The name is among them, or its words could stand anywhere."""
    if entry.detail != "words" or not (entry.values or len(words_of(entry.name)) > 1):
        return entry
    phrases = (entry.name, *entry.values)
    return entry._replace(values=[f"[{one.strip('[]')}]" if len(words_of(one)) > 1 else one for one in phrases])


def _values(detail: str, text: str) -> list[str]:
    """An example is one sentence, which may have commas."""
    if detail != "example":
        return _cells(text)
    sentence = " ".join(text.split()).strip('",; ')
    return [sentence] if sentence else []


def _names_a_file(given: str) -> bool:
    return os.path.isfile(given) or _FILE_NAME.fullmatch(given) is not None  # noqa: PTH113 (it may be too long for one)


def _split_in_topics(typed: str) -> list[str]:
    """Split a typed list at its commas, except those between the words that follow a colon."""
    return re.split(r"; *|\n" if ":" in typed else r"[,;\n]", typed)


def _lines_of(path: Path) -> list[str]:
    try:
        lines = [line for _, line in as_text(from_path(path, None), None).lines()]
    except OSError as error:
        raise LifesentError(f"The list of topics {path} cannot be read ({error.strerror}).") from None
    except LifesentError:
        lines = None
    if lines is None or "".join(lines).lstrip().startswith(("{", "[")):
        raise LifesentError(f"{path} is not a list of topics. Save it as text or CSV in UTF-8, with one topic a line.")
    return lines


def _below_any_header(lines: list[str], path: Path) -> list[str]:
    """Without remarks. Whatever is above a header is the sheet's title."""
    lines = [line for line in lines if (cells := _cells(line)) and not _REMARK.match(cells[0])]
    for place, cells in enumerate(map(_cells, lines)):
        if _is_header(cells):
            if not all(map(_WORDS_HEADING.fullmatch, cells[1:])):
                raise LifesentError(
                    f"{path} has the columns {listing(cells)}. Keep only the topic, and then its words."
                )
            return lines[place + 1 :]
    return lines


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
