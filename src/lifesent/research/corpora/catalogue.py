"""The public corpora by name."""

from collections.abc import Callable, Iterator

from lifesent.config import suggest
from lifesent.corpus.review import SourceReview
from lifesent.errors import LifesentError
from lifesent.research.corpora.amazon20 import read_amazon20
from lifesent.research.corpora.chinese import read_chinese3, read_chinese10
from lifesent.research.corpora.dsc24 import read_dsc24, read_dsc24_skewed
from lifesent.research.corpora.languages import read_languages
from lifesent.research.corpora.snap24 import DEFAULT_SAMPLE, read_snap24
from lifesent.research.corpora.wide import read_wide

_READERS: dict[str, Callable[[int, int], Iterator[SourceReview]]] = {
    "amazon20": lambda sample, seed: read_amazon20(),
    "snap24": read_snap24,
    "dsc24": lambda sample, seed: read_dsc24(),
    "dsc24-skewed": lambda sample, seed: read_dsc24_skewed(seed),
    "chinese3": lambda sample, seed: read_chinese3(seed),
    "chinese10": lambda sample, seed: read_chinese10(),
    "wide": lambda sample, seed: read_wide(),
    "languages": lambda sample, seed: read_languages(),
}
PUBLIC_CORPORA = tuple(_READERS)


def read_public(source: str, *, sample: int | None, seed: int) -> Iterator[SourceReview]:
    """Stream a public corpus, fetching its files as they are needed.

    `sample` is for snap24 alone: the number of reviews a domain, None for 10,000, or 0 for all. `seed` drives all
    sampling and thinning.
    """
    if source not in _READERS:
        raise LifesentError(f"{source} is not a public corpus. {suggest(source, list(PUBLIC_CORPORA))}")
    if sample is not None and source != "snap24":
        raise LifesentError(f"sample is {sample}, but {source} has a fixed size. Remove sample, which is for snap24.")
    if sample is not None and sample < 0:
        raise LifesentError(f"sample is {sample}. Give the number of reviews a domain, or 0 for all of them.")
    return _READERS[source](DEFAULT_SAMPLE if sample is None else sample, seed)
