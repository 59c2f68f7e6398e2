"""The public corpora by name."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from inspect import signature

from lifesent.addresses import NameTable, resolve
from lifesent.config import suggest
from lifesent.corpus.review import SourceReview
from lifesent.errors import LifesentError

PUBLIC_CORPORA: NameTable = {
    "amazon20": "lifesent.research.corpora.amazon20:read_amazon20",
    "snap24": "lifesent.research.corpora.snap24:read_snap24",
    "dsc10": "lifesent.research.corpora.dsc24:read_dsc10",
    "dsc24": "lifesent.research.corpora.dsc24:read_dsc24",
    "dsc24-skewed": "lifesent.research.corpora.dsc24:read_dsc24_skewed",
    "asc19": "lifesent.research.corpora.asc19:read_asc19",
    "chinese3": "lifesent.research.corpora.chinese:read_chinese3",
    "chinese10": "lifesent.research.corpora.chinese:read_chinese10",
    "wide": "lifesent.research.corpora.rated_files:read_wide",
    "languages": "lifesent.research.corpora.rated_files:read_languages",
}
"""A reader is given `sample` and `seed` if it has parameters of those names."""


def read_public(source: str, *, sample: int | None, seed: int) -> Iterator[SourceReview]:
    """Stream a public corpus, fetching its files as they are needed.

    `sample` is for snap24 alone: the number of reviews a domain, None for 10,000, or 0 for all. `seed` drives all
    sampling and thinning.
    """
    if source not in PUBLIC_CORPORA:
        raise LifesentError(f"{source} is not a public corpus. {suggest(source, list(PUBLIC_CORPORA))}")
    if sample is not None and source != "snap24":
        raise LifesentError(f"sample is {sample}, but {source} has a fixed size. Remove sample, which is for snap24.")
    if sample is not None and sample < 0:
        raise LifesentError(f"sample is {sample}. Give the number of reviews a domain, or 0 for all of them.")
    read, offered = resolve(PUBLIC_CORPORA[source]), {"sample": sample, "seed": seed}
    return read(**{name: offered[name] for name in signature(read).parameters})


def published_orders(source: str) -> list[list[str]]:
    """The orders in which a benchmark's authors learn its domains. Most corpora have none."""
    benchmarks = tomllib.loads((files("lifesent.research.corpora") / "orders.toml").read_text(encoding="utf-8"))
    if source not in benchmarks:
        return []
    domains = benchmarks[source]["domains"]
    return [[domains[place] for place in order] for order in benchmarks[source]["orders"]]
