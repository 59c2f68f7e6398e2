"""python -m recipes.word_meanings: the table by which topics tell synonyms without the encoder."""

import re
from collections import Counter
from itertools import compress
from zipfile import ZipFile, is_zipfile

import numpy as np

from lifesent.analysis.models import open_model
from lifesent.analysis.scoring import Scorer
from lifesent.research.corpora.pins import pinned
from lifesent.storage.fetching import Resource, fetch
from lifesent.text.encoders.frozen import open_encoder
from lifesent.text.encoders.revisions import MULTILINGUAL
from lifesent.topics.polarity import Polarity
from lifesent.topics.stems import NOT, wanted_stems
from lifesent.topics.thesaurus import TABLE

ENCODERS = ("sentence-transformers/all-MiniLM-L6-v2", MULTILINGUAL)
"""Each has its own false friends, so both must agree."""
FRAME = "It was {}."
"""Opposites are close as bare words, and far apart in a sentence."""
WORDS = 5000
LEAST_LIKENESS, LEAST_LIKENESS_OF_FAULTS = 0.68, 0.45
POLAR = 0.25
HEADING = (
    "# A word, and those that are alike in meaning, by `python -m recipes.word_meanings`.\n"
    "# The likenesses come from two models of sentence-transformers, under the Apache License 2.0.\n"
)
FOLDERS = ("wide/threads", "wide/mcdonalds", "wide/yelp", "wide/steam", "wide/employers")
"""Without the clothes and the insurer on which topics are tested."""
_LOWER_CASE_WORD = re.compile(r"(?<= )[a-z]{3,}(?=[ .,!])")


def common_words() -> list[str]:
    """The words that are written in lower case in two sources or more, so that none is a name."""
    sources = [list(pinned(folder).values()) for folder in FOLDERS]
    sources.append([pinned("wide/insurance")["figo_reviews.csv"]])
    sources.append([file for name, file in pinned("dsc24").items() if name.endswith("_dev.tsv")])
    rates: Counter[str] = Counter()
    found_in: Counter[str] = Counter()
    for files in sources:
        counts = Counter(_LOWER_CASE_WORD.findall(" ".join(map(_text_of, files))))
        total = counts.total()
        rates.update({word: (count / total) ** 0.5 for word, count in counts.items()})
        found_in.update(counts.keys())
    return sorted([word for word, _ in rates.most_common() if found_in[word] > 1][:WORDS])


def _text_of(file: Resource) -> str:
    path = fetch(file)
    if not is_zipfile(path):
        return path.read_text(encoding="latin-1")
    with ZipFile(path) as archive:
        return archive.read(archive.namelist()[0]).decode("latin-1")


def _centred(vectors: np.ndarray) -> np.ndarray:
    centred = vectors - vectors.mean(axis=0)
    return (centred / np.linalg.norm(centred, axis=1, keepdims=True)).astype(np.float32)


def main() -> None:
    words = common_words()
    positive = Polarity(Scorer(open_model().model)).of_phrases(words)
    phrases = [*words, *(f"not {word}" for word in compress(words, positive > 1 - POLAR))]
    is_fault = np.append(positive < POLAR, np.ones(len(phrases) - len(words), dtype=bool))
    encoded = [_centred(open_encoder(name).encode(list(map(FRAME.format, phrases)))) for name in ENCODERS]
    likeness = np.minimum(*(vectors @ vectors.T for vectors in encoded))
    is_alike = likeness >= np.where(np.outer(is_fault, is_fault), LEAST_LIKENESS_OF_FAULTS, LEAST_LIKENESS)
    stems = [wanted_stems(phrase.split()) for phrase in phrases]
    # Two denials are alike for the "not" alone.
    is_alike[len(words) :, len(words) :] = False
    lines, seen = [], set()
    for first, row in enumerate(np.triu(is_alike)):
        others = []
        for second in np.flatnonzero(row):
            pair = stems[first] | stems[second]
            if len(pair) == 2 and len({key.removeprefix(NOT) for key in pair}) == 2 and pair not in seen:
                seen.add(pair)
                others.append(phrases[second])
        if others:
            lines.append(", ".join([phrases[first], *others]))
    TABLE.write_text(HEADING + "\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
