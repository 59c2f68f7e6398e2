"""One review a block of lines: SNAP's 2013 `key: value` files and Blitzer's tags. A row is a block's first line."""

import re
from collections.abc import Iterator

from lifesent.errors import LifesentError
from lifesent.reading import limits
from lifesent.reading.formats.decoding import Text
from lifesent.reading.options import ReadOptions
from lifesent.reading.row_table import Row, RowTable, column_names

SNAP_KEY = re.compile(r"((?:product|review|beer|wine|user)/\w+):(?: |$)")
_OPENING_TAG = re.compile(r"<(\w+)>")


class _Block:
    def __init__(self, start: int) -> None:
        self.start = start
        self.keys: list[str] = []
        self._values: list[list[str]] = []
        self._size = 0

    def begin(self, key: str) -> None:
        self.keys.append(key)
        self._values.append([])
        if len(self.keys) > limits.COLUMNS:
            raise LifesentError(f"line {self.start}: the record has more than {limits.COLUMNS:,} fields. Remove it.")

    def add(self, line: str) -> None:
        self._values[-1].append(line)
        self._size += len(line) + 1
        if self._size > limits.RECORD_SIZE:
            raise LifesentError(
                f"line {self.start}: the record is over {limits.RECORD_SIZE // limits.MB} MB. Remove it."
            )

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
                block = block or _Block(number)
                block.begin(key[1])
                block.add(line[key.end() :])
            elif block:
                block.add(line)  # A value can spill onto lines with no key.
            elif line.strip():
                raise LifesentError(
                    f"line {number} has no key such as 'review/text: '.", "Check {format}.", code="no_key"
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
                block = _Block(number)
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
                raise LifesentError(f"line {number} lies outside any tag of a <review> block. Mend or remove it.")
        if block:
            raise LifesentError(f"line {block.start}: this <review> block is never closed. Mend or remove it.")

    return RowTable("blitzer", rows, "line")
