"""One review a line, plain or with fastText's labels, or one a block of lines, as SNAP and Blitzer have them."""

import re
from collections.abc import Iterator

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.formats.decoding import Text
from lifesent.reading.options import ReadOptions
from lifesent.reading.table import Row, RowTable, column_names

_LEADING = re.compile(r"\s*((?:__label__\S+\s*)+)")
_LABEL = re.compile(r"(?<!\S)__label__(\S+)")
SNAP_KEY = re.compile(r"((?:product|review|beer|wine|user)/\w+):(?: |$)")
_OPENING_TAG = re.compile(r"<(\w+)>")


def read_lines(text: Text, options: ReadOptions) -> RowTable:
    def rows() -> Iterator[Row]:
        lines = ((number, {"text": line}) for number, line in text.lines())
        if options.header:
            next((row for row in lines if row[1]["text"].strip()), None)
        return lines

    return RowTable("lines", rows, "line", ["text"], left_out="its first line" if options.header else None)


def read_fasttext(text: Text, options: ReadOptions) -> RowTable:
    def rows() -> Iterator[Row]:
        for number, line in text.lines():
            # Several labels on a line stay together, and stop whoever needs just one.
            labels = [label.rstrip(",") for label in _LABEL.findall(line)]
            leading = _LEADING.match(line)
            rest = line[leading.end() :] if leading else line
            yield number, {"label": " ".join(labels), "text": _LABEL.sub("", rest) if "__" in rest else rest}

    return RowTable("fasttext", rows, "line", ["label", "text"])


class _Fields:
    """The values of one block of lines, as they are gathered."""

    def __init__(self, start: int) -> None:
        self.start, self._size = start, 0
        self.keys: list[str] = []
        self._values: list[list[str]] = []

    def begin(self, key: str) -> None:
        self.keys.append(key)
        self._values.append([])
        if len(self.keys) > limits.COLUMNS:
            raise LifesentError(f"line {self.start}: the record has more than {limits.COLUMNS:,} fields. Remove it.")

    def add(self, line: str) -> None:
        self._values[-1].append(line)
        self._size += len(line) + 1
        if self._size > limits.RECORD_SIZE:
            raise LifesentError(f"line {self.start}: the record is over {limits.RECORD_SIZE >> 20} MB. Remove it.")

    def row(self) -> Row:
        keys = self.keys if len(set(self.keys)) == len(self.keys) else column_names(self.keys)
        return self.start, {key: "\n".join(lines).rstrip("\n") for key, lines in zip(keys, self._values, strict=True)}


def read_snap(text: Text, options: ReadOptions) -> RowTable:
    def rows() -> Iterator[Row]:
        block = None
        after_blank = False
        for number, line in text.lines():
            if key := SNAP_KEY.match(line):
                if block and (key[1] in block.keys or (after_blank and "review/text" in block.keys)):
                    yield block.row()
                    block = None
                block = block or _Fields(number)
                block.begin(key[1])
                block.add(line[key.end() :])
            elif block:
                block.add(line)  # A value can spill onto lines with no key.
            elif line.strip():
                raise LifesentError(
                    f"line {number} has no key such as 'review/text'.", "Check {format}.", code="no_key"
                )
            after_blank = not line.strip()
        if block:
            yield block.row()

    return RowTable("snap", rows, "line")


def read_blitzer(text: Text, options: ReadOptions) -> RowTable:
    """Read Blitzer's review files. They are not XML: they have no root and do not escape `&` or `<`."""

    def rows() -> Iterator[Row]:
        block = closing = None
        for number, line in text.lines():
            tag = line.strip()
            if block and tag == "<review>":
                break
            if block and closing:
                if tag == closing:
                    closing = None
                else:
                    block.add(line)
            elif tag == "<review>":
                block = _Fields(number)
            elif block and tag == "</review>":
                yield block.row()
                block = None
            elif block and (opening := _OPENING_TAG.match(tag)):
                block.begin(opening[1])
                closing, inline = f"</{opening[1]}>", tag[opening.end() :]
                if inline:
                    block.add(inline.removesuffix(closing))
                    closing = None if inline.endswith(closing) else closing
            elif tag:
                raise LifesentError(f"line {number} lies outside any tag of a <review> block. Correct or remove it.")
        if block:
            raise LifesentError(f"line {block.start}: this <review> block is never closed. Correct or remove it.")

    return RowTable("blitzer", rows, "line")
