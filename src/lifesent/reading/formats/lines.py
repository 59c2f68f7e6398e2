"""One review a line: plain, or with fastText's labels. A blank line keeps its row, so that output joins to input."""

import re
from collections.abc import Iterator

from lifesent.reading.formats.decoding import Text
from lifesent.reading.options import ReadOptions
from lifesent.reading.row_table import Row, RowTable

_LEADING = re.compile(r"\s*((?:__label__\S+\s*)+)")
_LABEL = re.compile(r"(?<!\S)__label__(\S+)")


def read_lines(text: Text, options: ReadOptions) -> RowTable:
    def rows() -> Iterator[Row]:
        lines = ((number, {"text": line}) for number, line in text.lines())
        if options.header:
            next((row for row in lines if row[1]["text"].strip()), None)
        return lines

    return RowTable("lines", rows, "line", ["text"])


def read_fasttext(text: Text, options: ReadOptions) -> RowTable:
    def rows() -> Iterator[Row]:
        for number, line in text.lines():
            # Several labels on a line stay together, and stop whoever needs just one.
            labels = [label.rstrip(",") for label in _LABEL.findall(line)]
            leading = _LEADING.match(line)
            rest = line[leading.end() :] if leading else line
            yield number, {"label": " ".join(labels), "text": _LABEL.sub("", rest) if "__" in rest else rest}

    return RowTable("fasttext", rows, "line", ["label", "text"])
