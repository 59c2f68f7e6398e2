"""Other ways to find topics, each with the best of some settings on the validation sentences."""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer

from lifesent.text.encoders.frozen import STEPS_IN_ONE, open_encoder
from lifesent.text.encoders.revisions import MULTILINGUAL
from tools.topic_quality.categories import ASPECTS, BY_MEANING, VALIDATION, annotated


class NmfSettings(NamedTuple):
    topics: int
    longest_ngram: int
    least_uses: int
    stop_words: str | None
    loss: str


class BertopicSettings(NamedTuple):
    min_topic_size: int
    assigns_outliers: bool


def nmf() -> dict[str, Any]:
    grid = product((8, 12, 20), (1, 2), (2, 5), ("english", None), ("frobenius", "kullback-leibler"))
    best = max(map(NmfSettings._make, grid), key=lambda settings: _nmf_score(VALIDATION, settings))
    return {name: _nmf_score(name, best) for name in ASPECTS} | {"settings": best._asdict()}


def bertopic() -> dict[str, Any]:
    """On the vectors of our own multilingual encoder."""
    grid = map(BertopicSettings._make, product((5, 10, 15, 25), (False, True)))
    best = max(grid, key=lambda settings: _bertopic_score(VALIDATION, settings))
    return {name: _bertopic_score(name, best) for name in BY_MEANING} | {"settings": best._asdict()}


def _nmf_score(name: str, settings: NmfSettings) -> float:
    vectorizer = TfidfVectorizer(
        ngram_range=(1, settings.longest_ngram),
        min_df=settings.least_uses,
        stop_words=settings.stop_words,
        sublinear_tf=True,
    )
    solver = "cd" if settings.loss == "frobenius" else "mu"
    model = NMF(settings.topics, init="nndsvda", solver=solver, beta_loss=settings.loss, random_state=0)
    weights = model.fit_transform(vectorizer.fit_transform(annotated(name).texts))
    return annotated(name).nmi(np.where(weights.any(axis=1), weights.argmax(axis=1), -1).tolist())


def _bertopic_score(name: str, settings: BertopicSettings) -> float:
    from bertopic import BERTopic
    from bertopic.backend import BaseEmbedder
    from bertopic.dimensionality import BaseDimensionalityReduction

    texts, (vectors, reduced) = annotated(name).texts, _embedded(name)
    model = BERTopic(
        embedding_model=BaseEmbedder(), umap_model=BaseDimensionalityReduction(), min_topic_size=settings.min_topic_size
    )
    topics = np.array(model.fit_transform(texts, reduced)[0])
    if settings.assigns_outliers and topics.max() >= 0:
        # Its "embeddings" strategy, on the full vectors.
        centres = np.array([vectors[topics == topic].mean(axis=0) for topic in range(topics.max() + 1)])
        nearest = (vectors @ centres.T / np.linalg.norm(centres, axis=1)).argmax(axis=1)
        topics = np.where(topics < 0, nearest, topics)
    return annotated(name).nmi(topics.tolist())


@cache
def _embedded(name: str) -> tuple[np.ndarray, np.ndarray]:
    """The texts' vectors, and those reduced with BERTopic's own settings for UMAP, but seeded."""
    from umap import UMAP

    vectors = open_encoder(MULTILINGUAL).encode(annotated(name).texts) / STEPS_IN_ONE
    reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=0)
    return vectors, reducer.fit_transform(vectors)
