"""BERTopic on each export's unhappy reviews, with the best of some settings on the development half."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

from lifesent.text.encoders.frozen import STEPS_IN_ONE, open_encoder
from lifesent.text.encoders.revisions import MULTILINGUAL
from tools.topic_quality.exports import DEVELOPMENT, NOT_ENGLISH, unhappy
from tools.topic_quality.scoring import Complaints, by_half, score, totals

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
"""This and MULTILINGUAL are BERTopic's own defaults."""
CLAUSE_END = r"[.!?;\n]+|\bbut\b"
TERMS_IN_A_NAME = 4
MOST_TEXTS = 4000
"""It binds only on clauses. Those of the labelled reviews come first, so they are always among them."""


class Settings(NamedTuple):
    by_clause: bool
    min_topic_size: int
    assigns_outliers: bool
    longest_term: int


def bertopic() -> dict[str, Any]:
    def f1(settings: Settings) -> float:
        return totals([score(export, _complaints(export, settings)) for export in DEVELOPMENT])["f1"]

    best = max(map(Settings._make, product((False, True), (10, 25), (False, True), (1, 2))), key=f1)
    return by_half(lambda export: _complaints(export, best)) | {"settings": best._asdict()}


def _complaints(export: str, settings: Settings) -> Complaints:
    texts, vectors, _ = _embedded(export, settings.by_clause)
    model, topics = _clustered(export, settings.by_clause, settings.min_topic_size)
    if topics.max() < 0:
        return {}
    # BERTopic's guide gives both ways to keep common words out of names.
    model.ctfidf_model.reduce_frequent_words = export in NOT_ENGLISH
    stop_words = None if export in NOT_ENGLISH else "english"
    terms = CountVectorizer(stop_words=stop_words, ngram_range=(1, settings.longest_term))
    model.update_topics(texts.tolist(), vectorizer_model=terms, ctfidf_model=model.ctfidf_model)
    if settings.assigns_outliers:
        # Its "embeddings" strategy, on the full vectors.
        centres = np.array([vectors[topics == topic].mean(axis=0) for topic in range(topics.max() + 1)])
        nearest = (vectors @ centres.T / np.linalg.norm(centres, axis=1)).argmax(axis=1)
        topics = np.where(topics < 0, nearest, topics)
    found = {
        "\n".join(term for term, _ in model.get_topic(topic)[:TERMS_IN_A_NAME]): set(texts.index[topics == topic])
        for topic in range(topics.max() + 1)
    }
    return dict(sorted(found.items(), key=lambda one: -len(one[1])))


@cache
def _clustered(export: str, by_clause: bool, min_topic_size: int) -> tuple[Any, np.ndarray]:
    from bertopic import BERTopic
    from bertopic.backend import BaseEmbedder
    from bertopic.dimensionality import BaseDimensionalityReduction

    texts, _, reduced = _embedded(export, by_clause)
    # Given an embedding model, BERTopic keeps letters that are not English ones.
    model = BERTopic(
        embedding_model=BaseEmbedder(), umap_model=BaseDimensionalityReduction(), min_topic_size=min_topic_size
    )
    return model, np.array(model.fit_transform(texts.tolist(), reduced)[0])


@cache
def _embedded(export: str, by_clause: bool) -> tuple[pd.Series, np.ndarray, np.ndarray]:
    """Texts by row, their vectors, and those reduced with BERTopic's own settings for UMAP, but seeded."""
    from umap import UMAP

    texts = unhappy(export)
    if by_clause:
        texts = texts.str.split(CLAUSE_END, regex=True).explode().str.strip()
        texts = texts[texts.str.contains(r"\w\w")].head(MOST_TEXTS)
    encoder = open_encoder(MULTILINGUAL if export in NOT_ENGLISH else ENGLISH)
    vectors = encoder.encode(texts.tolist(), threads=1) / STEPS_IN_ONE
    reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=0)
    return texts, vectors, reducer.fit_transform(vectors)
