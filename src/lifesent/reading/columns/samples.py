"""Some values of each column, and what they look like."""

import re
from functools import cached_property
from typing import Any

from lifesent.reading.cleaning import is_placeholder
from lifesent.reading.columns.dates import looks_like_date
from lifesent.reading.columns.values import STATUS_WORDS, Meaning, meanings_in, mostly_grades, rank_of
from lifesent.reading.table import flattened, is_blank

_SAMPLE_VALUES = 200
_FEW_VALUES = 12
_WORDS_IN_A_DATE = 3
_WORDS_IN_A_SENTENCE = 4
_RECORD = re.compile(r"""\[?\{\s*["'][^"']{1,80}["']\s*:""")
_CODE = re.compile(r"[!-~]*[\d@/_][!-~]*")
_WORD = re.compile(r"[^\W\d_]{2,}")


class ColumnSample:
    """The first values of one column that are neither blank nor placeholders."""

    def __init__(self, meaning: str) -> None:
        self.meaning = meaning
        """The column's name, or the question that a survey gives for it."""
        self.values: list[Any] = []
        self.holds_objects = False
        self.has_several = False
        """Whether a record has more than one value of it, in a list."""

    @cached_property
    def meanings(self) -> list[Meaning]:
        """What each value says as a rating."""
        by_cell = meanings_in(self.values)
        return [by_cell[str(value)] for value in self.values]

    @cached_property
    def is_ordered(self) -> bool:
        """Whether most values are numbers or grades, whatever is written around them, and a record has one."""
        stated = [meaning for meaning in self.meanings if STATUS_WORDS.get(str(meaning)) != "unrated"]
        return not self.has_several and sum(rank_of(meaning) is not None for meaning in stated) > 0.7 * len(stated)

    @property
    def is_index(self) -> bool:
        """Whether it only numbers the rows."""
        numbers = list(map(rank_of, self.meanings))
        return len(numbers) > 2 and any(numbers == list(range(first, first + len(numbers))) for first in (0, 1))

    @property
    def is_prose(self) -> bool:
        """Whether each row has a sentence of its own."""
        return self.is_written and self.mean_words >= _WORDS_IN_A_SENTENCE and not self.repeats

    @property
    def holds_records(self) -> bool:
        """Whether each cell is a whole JSON or Python object, written out as text."""
        return bool(self.values) and all(isinstance(value, str) and _RECORD.match(value) for value in self.values)

    @cached_property
    def is_graded(self) -> bool:
        return mostly_grades(self.values)

    @cached_property
    def is_written(self) -> bool:
        return sum(isinstance(value, str) for value in self.values) > len(self.values) / 2 and not self.is_graded

    @cached_property
    def mean_words(self) -> float:
        return sum(count_words(str(value)) for value in self.values) / max(len(self.values), 1)

    @cached_property
    def distinct(self) -> int:
        return len({str(value).strip().casefold() for value in self.values})

    @property
    def repeats(self) -> bool:
        """Whether it repeats a few values, as a survey's questions and choices do."""
        count = len(self.values)
        return 0 < self.distinct <= min(count / 2, max(_FEW_VALUES, count / 10))

    @property
    def holds_dates(self) -> bool:
        """Whether it has only dates, whose months and "AM" are no reviewer's words."""
        return self.mean_words <= _WORDS_IN_A_DATE and all(map(looks_like_date, self.values))

    @property
    def asks(self) -> bool:
        """Whether the values are questions."""
        return sum(str(value).rstrip().endswith(("?", "？")) for value in self.values) > max(1, 0.7 * len(self.values))


Columns = dict[str, ColumnSample]


class Samples(Columns):
    """The first values of every column, nested ones included."""

    def __init__(self, columns: list[str], questions: dict[str, str]) -> None:
        super().__init__({name: ColumnSample(questions.get(name, name)) for name in columns})

    def add(self, fields: dict[str, Any]) -> None:
        seen = set()
        for name, value in flattened(fields):
            sample = self.get(name) or self.setdefault(name, ColumnSample(name))
            sample.has_several |= name in seen
            seen.add(name)
            if isinstance(value, dict):
                sample.holds_objects = True
            elif len(sample.values) < _SAMPLE_VALUES and not is_missing(value):
                sample.values.append(value)


def is_missing(value: Any) -> bool:
    return is_blank(value) or (isinstance(value, str) and is_placeholder(value))


def count_words(text: str) -> int:
    """The words at a cell's start. A Chinese or Japanese character is one, and an address or a code none."""
    start = text[:200]
    if start.isascii():
        return 0 if _CODE.fullmatch(start) else len(_WORD.findall(start))
    spaced = [" " if "\u3040" <= character <= "\u9fff" else character for character in start]
    return spaced.count(" ") - start.count(" ") + len(_WORD.findall("".join(spaced)))
