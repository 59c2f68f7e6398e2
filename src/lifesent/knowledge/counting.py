"""Count a prepared domain for every fold in one pass, a chunk at a time."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from lifesent.corpus.splits import TENTHS, UNUSED, tenths_in
from lifesent.corpus.tables import CorpusFolder
from lifesent.knowledge.counts import DomainCounts


def count_folds(corpus: CorpusFolder, domain: str, folds: Sequence[int], min_count: int) -> dict[int, DomainCounts]:
    """The counts of each fold's training reviews."""
    index: dict[str, int] = {}
    counts = np.zeros((0, len(folds), 2), dtype=np.int64)
    trains_on = np.array([[tenth in tenths_in("train", fold) for tenth in range(TENTHS)] for fold in folds])
    for chunk in corpus.batches(domain, ["label", "tenth", "sentences"]):
        batch = chunk.filter(pc.and_(chunk["label"].is_valid(), pc.not_equal(chunk["tenth"], UNUSED)))
        sentences = batch["sentences"].flatten()
        tokens = sentences.flatten().dictionary_encode()
        review_of_sentence = np.repeat(np.arange(len(batch)), batch["sentences"].value_lengths())
        review_of_token = np.repeat(review_of_sentence, sentences.value_lengths())
        cell = (batch["tenth"].to_numpy() * 2 + batch["label"].to_numpy())[review_of_token]
        slots = tokens.indices.to_numpy().astype(np.int64) * TENTHS * 2 + cell
        by_tenth = np.bincount(slots, minlength=len(tokens.dictionary) * TENTHS * 2).reshape(-1, TENTHS, 2)
        rows = [index.setdefault(word, len(index)) for word in tokens.dictionary.to_pylist()]
        if len(index) > len(counts):
            counts = np.pad(counts, ((0, max(len(index), 2 * len(counts)) - len(counts)), (0, 0), (0, 0)))
        counts[rows] += trains_on @ by_tenth
    words = list(index)
    return {
        fold: DomainCounts.from_counts(words, counts[: len(words), column], min_count)
        for column, fold in enumerate(folds)
    }
