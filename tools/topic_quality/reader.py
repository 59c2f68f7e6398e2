"""python -m tools.topic_quality.reader EXPORT: print the clauses that a large model is to read.

Its answer is `readings/EXPORT.yaml`: for each complaint's name, its `words` and the numbers of its `clauses`.
"""

import sys
from pathlib import Path

import numpy as np

from lifesent.topics.clauses import pieces_of
from tools.topic_quality.exports import LABELLED, unhappy

CLAUSES = 700
FOLDER = Path(__file__).with_name("readings")


def clauses_to_read(export: str) -> list[tuple[str, int, int]]:
    """Each one's review and offsets. None is from a review that topics are scored on."""
    reviews = unhappy(export).iloc[LABELLED:]
    pieces = [(review, start, start + len(text)) for review in reviews for text, _, start in pieces_of(review)]
    return [pieces[place] for place in np.random.default_rng(0).permutation(len(pieces))[:CLAUSES]]


if __name__ == "__main__":
    for number, (review, start, stop) in enumerate(clauses_to_read(sys.argv[1]), start=1):
        print(number, " ".join(review[start:stop].split()))
