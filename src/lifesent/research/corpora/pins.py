"""Published files: their addresses and checksums, and the records of a table."""

import csv
import io
import json
import tomllib
import zipfile
from collections.abc import Callable, Iterable
from importlib.resources import files
from urllib.parse import quote

from lifesent.storage.fetching import Resource, fetch

GLOVE_840B = Resource(
    "glove/glove.840B.300d.zip",
    "https://nlp.stanford.edu/data/glove.840B.300d.zip",
    size=2_176_768_927,
    md5="2ffafcc9f9ae46fc8c95f32372976137",
)


def pinned(folder: str) -> dict[str, Resource]:
    """The files that pins.toml lists for one folder of the mirror, such as "dsc24" or "wide/yelp", by file name."""
    pins = tomllib.loads((files("lifesent.research.corpora") / "pins.toml").read_text(encoding="utf-8"))
    return {
        name: Resource(f"{folder}/{name}", f"{source['address']}/{quote(name)}", sha256, size)
        for source in pins[folder]
        for name, (size, sha256) in source["files"].items()
    }


def records_of(resource: Resource, decode: Callable[[bytes], str]) -> Iterable[dict[str, str]]:
    """Those of a file of CSV or JSON lines. Of an archive, the member that is named like it."""
    path = fetch(resource)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            content = archive.read(next(name for name in archive.namelist() if name.startswith(path.stem)))
    else:
        content = path.read_bytes()
    lines = io.StringIO(decode(content), newline="")
    return map(json.loads, lines) if path.suffix == ".jsonl" else csv.DictReader(lines)
