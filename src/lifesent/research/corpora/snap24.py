"""SNAP(24): samples of the 24 five-core files of McAuley's 2014 Amazon reviews."""

import gzip
import html
import json
import logging
import zlib
from collections.abc import Iterator

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.errors import LifesentError
from lifesent.research.corpora.sampling import draw
from lifesent.storage.fetching import Resource, fetch

ADDRESS = "https://snap.stanford.edu/data/amazon/productGraph/categoryFiles"
DEFAULT_SAMPLE = 10_000
SNAP24_NEGATIVE_RATES = {
    "Amazon_Instant_Video": 10.96,
    "Apps_for_Android": 18.39,
    "Automotive": 5.99,
    "Baby": 11.85,
    "Beauty": 12.47,
    "Books": 9.28,
    "CDs_and_Vinyl": 9.32,
    "Cell_Phones_and_Accessories": 14.07,
    "Clothing_Shoes_and_Jewelry": 10.84,
    "Digital_Music": 10.02,
    "Electronics": 12.40,
    "Grocery_and_Gourmet_Food": 10.24,
    "Health_and_Personal_Care": 10.64,
    "Home_and_Kitchen": 10.22,
    "Kindle_Store": 6.42,
    "Movies_and_TV": 13.74,
    "Musical_Instruments": 4.94,
    "Office_Products": 5.94,
    "Patio_Lawn_and_Garden": 10.26,
    "Pet_Supplies": 12.45,
    "Sports_and_Outdoors": 7.12,
    "Tools_and_Home_Improvement": 8.17,
    "Toys_and_Games": 7.27,
    "Video_Games": 14.02,
}
"""Table 2 of the BLAN paper: the percentage of each domain's labelled reviews that are negative."""
_GZIP_MAGIC = b"\x1f\x8b"
_LABELS = {1: NEGATIVE, 2: NEGATIVE, 3: None, 4: POSITIVE, 5: POSITIVE}
_log = logging.getLogger(__name__)


def read_snap24(sample: int | None, seed: int) -> Iterator[SourceReview]:
    """`sample` reviews of each domain, neutral ones included, or all of them if it is 0. Rows are line numbers."""
    sample = DEFAULT_SAMPLE if sample is None else sample
    for domain in SNAP24_NEGATIVE_RATES:
        name = f"reviews_{domain}_5.json.gz"
        reviews = _read_domain(domain, Resource(f"snap24/{name}", f"{ADDRESS}/{name}"))
        yield from draw(reviews, sample, seed, domain) if sample else reviews


def _read_domain(domain: str, resource: Resource) -> Iterator[SourceReview]:
    from tqdm import tqdm

    path = fetch(resource)
    # No checksum is published, so the recorded one may be that of a damaged copy.
    remedy = f"Delete it and {resource.record}, then run again."
    number = kept = skipped = 0
    with path.open("rb") as file:
        # Some servers unpack the file on the way and keep its name.
        lines = gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP_MAGIC) else file
        try:
            for number, line in enumerate(tqdm(lines, desc=domain, unit=" reviews", disable=None), start=1):
                text, label = _parse(line)
                if text:
                    kept += 1
                    yield SourceReview(domain, number, text, label)
                elif not line.isspace():
                    skipped += 1
        except ValueError as error:
            raise LifesentError(f"{path}, line {number}: {error}. {remedy}") from None
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise LifesentError(f"{path} is cut off or damaged after line {number}. {remedy}") from None
    if not kept:
        raise LifesentError(f"{path} holds no review. {remedy}")
    if skipped:
        _log.warning("%s: skipped %d of %d records, which have no text.", domain, skipped, kept + skipped)


def _parse(line: bytes) -> tuple[str, int | None]:
    """A record's text and label. Its `summary` is never read, as it often spells out the rating."""
    if line.isspace():
        return "", None
    try:
        record = json.loads(line)
    except ValueError:
        record = None
    if not isinstance(record, dict):
        raise ValueError("this is not a JSON object")
    text, rating = record.get("reviewText") or "", record.get("overall")
    if not isinstance(text, str):
        raise ValueError("reviewText is not text")
    if type(rating) not in (int, float) or rating not in _LABELS:
        raise ValueError(f"overall is {rating!r:.40}, not a whole number of stars from 1 to 5")
    # JSON can spell half of a surrogate pair, which no UTF-8 file can hold.
    return html.unescape(text).encode(errors="replace").decode().strip(), _LABELS[rating]
