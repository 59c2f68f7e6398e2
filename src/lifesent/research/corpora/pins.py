"""The addresses and checksums of published files."""

import tomllib
from importlib.resources import files
from urllib.parse import quote

from lifesent.storage.fetching import Resource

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
