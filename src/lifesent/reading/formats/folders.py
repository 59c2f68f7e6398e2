"""A folder or a zip archive: one review a file, sorted into a folder per class, or several files of one layout."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import TypeVar

from lifesent.errors import LifesentError, Message
from lifesent.reading import limits
from lifesent.reading.columns.values import is_grade
from lifesent.reading.formats.byte_source import ByteSource
from lifesent.reading.formats.decoding import encoding_warnings, find_encoding, is_utf8
from lifesent.reading.options import FORMATS, ReadOptions, as_list
from lifesent.reading.table import Row, RowTable, column_names, listing

Files = dict[PurePosixPath, ByteSource]
T = TypeVar("T")

_CLUTTER = re.compile(r"(.*/)?(\.|__MACOSX/|~\$|(readme|licen[cs]e)(\.\w+)?$|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_SPLITS = {"train", "test", "dev", "val", "valid", "validation"}


def without_clutter(sources: dict[str, ByteSource]) -> Files:
    """The files that may hold reviews, in natural order: 2.txt comes before 10.txt on every system."""

    def natural(name: str) -> list[str]:
        return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name)] + [name]

    paths = {PurePosixPath(name): sources[name] for name in sorted(sources, key=natural)}
    return {path: source for path, source in paths.items() if not _CLUTTER.match(str(path))}


def read_folder(files: Files, options: ReadOptions, read_file: Callable[[ByteSource], RowTable]) -> RowTable:
    texts = {path: source for path, source in files.items() if path.suffix.lower() in (".txt", "")}
    given = as_list(options.positive_label) + as_list(options.negative_label)
    classes = {folder for folder in {path.parent for path in texts} if is_grade(folder.name) or folder.name in given}
    if options.format:
        return _join_tables(files, read_file)
    if classes:
        homes = {folder.parent for folder in classes}
        reviews = {path: source for path, source in texts.items() if path.parent.name and path.parent.parent in homes}
    elif len(texts) == len(files) and not any(_class_in_name(path) for path in files):
        reviews = texts
    else:
        return _join_tables(files, read_file)
    table = _one_review_a_file(reviews, options)
    if skipped := [path for path in files if path not in reviews]:
        table.warnings.append(f"Files that are not text in a class's folder are skipped: {listing(skipped, 5)}.")
    if not classes:
        remedy = "For one review a line, give {format}."
        table.warnings.append(Message("Each file is read as one review.", remedy, code="review_a_file", format="lines"))
    return table


def _one_review_a_file(files: Files, options: ReadOptions) -> RowTable:
    def content(path: PurePosixPath) -> bytes:
        data = files[path].head(limits.RECORD_SIZE)
        if len(data) == limits.RECORD_SIZE:
            found = f"{listing([path])} is too large for one review."
            raise LifesentError(found, "Remove it, or give {format}.", code="review_too_large", format=FORMATS)
        return data

    # One review is too short to show its encoding, so those that are not UTF-8 are judged together.
    others = dict.fromkeys(path for path in files if options.encoding or not is_utf8(content(path)))
    encoding = find_encoding(map(content, others), options.encoding)
    encodings = {path: encoding if path in others else "utf-8" for path in files}
    warnings = {one for path in files for one in encoding_warnings([content(path)], encodings[path], options.encoding)}
    domains = _domains({path: path.parent.parent for path in files})
    labelled = any(path.parent.name for path in files)

    def rows() -> Iterator[Row]:
        for number, path in enumerate(files, 1):
            text = content(path).decode(encodings[path], "replace")
            fields = {"file": str(path), "text": text.removeprefix("\ufeff")}
            if labelled:
                fields["label"] = path.parent.name
            if domains:
                fields["domain"] = domains[path]
            yield number, fields

    return RowTable("folder", rows, "record", encoding=encoding, warnings=sorted(warnings))


def _join_tables(files: Files, read_file: Callable[[ByteSource], RowTable]) -> RowTable:
    # Blitzer's all.review repeats the files beside it, and processed.review holds counts, not text.
    repeats = {path.with_name("all.review") for path in files if path.name == "positive.review"}
    skipped = [path for path in files if path in repeats or path.name.startswith("processed.review")]
    tables = {path: _within(path, read_file, source) for path, source in files.items() if path not in skipped}
    if not tables:
        raise LifesentError("it holds no files of reviews.")
    (first_path, first), *others = tables.items()
    for path, table in others:
        if (table.format, set(table.columns)) != (first.format, set(first.columns)):
            raise LifesentError(f"{listing([first_path, path])} differ in format or columns. Read one at a time.")
    by_class = all(map(_class_in_name, tables))
    domains = _domains({path: path.parent if by_class or first.format == "blitzer" else path for path in tables})

    def rows() -> Iterator[Row]:
        number = 0
        for path, table in tables.items():
            added = {"file": str(path)}
            if by_class and first.format == "lines":
                added["label"] = _class_in_name(path)
            if domains:
                added["file_domain"] = domains[path]
            source = table.rows()
            while row := _within(path, next, source, None):
                fields = row[1]
                if "label" in added and not fields["text"].strip():
                    continue  # A blank line in `positive.txt` is no positive review.
                number += 1
                names = added if fields.keys().isdisjoint(added) else column_names([*fields, *added])[len(fields) :]
                fields.update(zip(names, added.values(), strict=True))
                yield number, fields

    warnings = [f"{listing([path])}: " + warning for path, table in tables.items() for warning in table.warnings]
    warnings += [f"These files are skipped: {listing(skipped, 5)}."] if skipped else []
    encodings = ", ".join(sorted({table.encoding for table in tables.values() if table.encoding}))
    return RowTable(first.format, rows, "record", [], encodings or None, {"files": len(tables)}, warnings)


def _within(path: PurePosixPath, action: Callable[..., T], *arguments: object) -> T:
    try:
        return action(*arguments)
    except LifesentError as error:
        raise LifesentError(f"in {listing([path])}, " + error.message) from None


def _class_in_name(path: PurePosixPath) -> str:
    """The class that a name such as `positive.txt` or `rt-polarity.neg` gives, or ""."""
    parts = re.split(r"[\W_]+", path.name.lower())
    return next((part for part in parts if part in ("pos", "neg", "positive", "negative", "neutral")), "")


def _domains(places: dict[PurePosixPath, PurePosixPath]) -> dict[PurePosixPath, str]:
    """Each file's domain: the innermost part of its place that is not a split's name. Empty if all are the same."""

    def domain(place: PurePosixPath) -> str:
        stems = (part.partition(".")[0] for part in reversed(place.parts))
        return next((stem for stem in stems if stem.lower() not in _SPLITS and not stem.startswith("part-")), "")

    domains = {path: domain(place) for path, place in places.items()}
    return domains if len(set(domains.values())) > 1 else {}
