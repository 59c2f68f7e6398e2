"""The reviews that an adapter may read: English training rows, none of which is also a review of Amazon(20)."""

import re
from collections.abc import Iterable, Sequence

import pyarrow as pa
import pyarrow.parquet as pq

from lifesent.corpus.review import Review
from lifesent.text.encoders.wording import detokenised
from lifesent.text.language.foreign import not_english
from recipes import KINDS
from recipes.adapter import AMAZON, POOL
from recipes.reviews import parts

RUN_OF_WORDS, SHARED_RUNS = 5, 0.5
"""A review is taken for a copy if this share of its runs of words are in the other corpus."""
_WORD = re.compile(r"[a-z]+")
_IRREGULAR = frozenset("be am is are was were been being have has had do does did s m re ve".split())  # noqa: SIM905


def runs_of(text: str) -> set[int]:
    """Hashes of its runs of words. Amazon(20) is lemmatised, so only the start of each word counts."""
    words = _WORD.findall(detokenised(text).lower().replace("n't", " not"))
    starts = tuple(word[:3] for word in words if word not in _IRREGULAR)
    return {hash(starts[at : at + RUN_OF_WORDS]) for at in range(max(len(starts) - RUN_OF_WORDS, 0) + 1)}


def without_copies(reviews: Sequence[Review], tested: Iterable[Review]) -> list[Review]:
    known = set().union(*(runs_of(review.text) for review in tested))

    def is_copy(review: Review) -> bool:
        runs = runs_of(review.text)
        return len(runs & known) >= SHARED_RUNS * len(runs)

    return [review for review in reviews if not is_copy(review)]


def read_pool() -> list[Review]:
    """Each review's domain is its kind."""
    return [Review(row["kind"], 0, row["text"], (), row["label"]) for row in pq.read_table(POOL).to_pylist()]


def main() -> None:
    offered = parts("wide").train + parts(AMAZON).train
    foreign = not_english([review.text for review in offered])
    english = [review for review, is_foreign in zip(offered, foreign, strict=True) if not is_foreign]
    kept = without_copies(english, (review for part in parts("amazon20") for review in part))
    print(f"{len(english) - len(kept):,} of {len(english):,} reviews resemble one of Amazon(20), and are left out.")
    rows = [
        {"kind": one.domain if one.domain in KINDS else AMAZON, "text": one.text, "label": one.label} for one in kept
    ]
    pq.write_table(pa.Table.from_pylist(rows), POOL, compression="zstd")


if __name__ == "__main__":
    main()
