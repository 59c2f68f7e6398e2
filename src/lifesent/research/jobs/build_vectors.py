"""Word vectors for each fold, for the words of its training reviews."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from lifesent.compute.parallel import ComputeSettings, run_jobs
from lifesent.config import Config, Count
from lifesent.corpus.tables import CorpusFolder, sentences_of
from lifesent.knowledge.counting import count_folds
from lifesent.research.build_layout import BuildLayout
from lifesent.text.vectors import TYPICAL_SIZE, WordVectors


class VectorSettings(Config):
    source: Literal["cbow", "skip-gram", "encoder", "glove", "file", "none"] = "skip-gram"
    dimensions: Count = 100
    """Not for `glove` or `file`, which have their own."""
    min_count: Count = 2
    window: Count = 5
    epochs: Count = 10
    seed: Annotated[int, Field(ge=0)] = 0
    model: str = "sentence-transformers/all-MiniLM-L6-v2"
    path: str | None = None

    @model_validator(mode="after")
    def _check_path(self) -> Self:
        if (self.source == "file") != (self.path is not None):
            raise ValueError("source: file and path go together. Give both or neither.")
        return self


def build_vectors(
    layout: BuildLayout, folds: Sequence[int], settings: VectorSettings, compute: ComputeSettings
) -> None:
    """Trained vectors are made for the corpus and for each domain, so that a domain alone borrows no other's text."""
    corpus = layout.prepared
    if settings.source == "none":
        layout.vectors(folds[0]).parents[1].mkdir(parents=True, exist_ok=True)
        return
    if settings.source in ("cbow", "skip-gram"):
        jobs = [
            partial(_train, TrainingText(corpus, domains, fold), settings, layout.vectors(fold, name))
            for name, domains in ((None, corpus.domains), *((domain, [domain]) for domain in corpus.domains))
            for fold in folds
        ]
        run_jobs(jobs, compute, "vectors", small=corpus.is_small)
        return
    counts: dict[int, Counter[str]] = {fold: Counter() for fold in folds}
    for domain in corpus.domains:
        for fold, found in count_folds(corpus, domain, folds, min_count=1).items():
            counts[fold].update(dict(zip(found.words, found.counts.sum(axis=1).tolist(), strict=True)))
    wanted = {fold: {word for word, count in counts[fold].items() if count >= settings.min_count} for fold in folds}
    vectors = _pretrained(set().union(*wanted.values()), settings)
    for fold in folds:
        kept = [index for index, word in enumerate(vectors.words) if word in wanted[fold]]
        WordVectors([vectors.words[index] for index in kept], vectors.values[kept]).save(layout.vectors(fold))


@dataclass(frozen=True)
class TrainingText:
    """Each training review's tokens, read from disk afresh on every pass."""

    corpus: CorpusFolder
    domains: list[str]
    fold: int

    def __iter__(self) -> Iterator[list[str]]:
        for domain in self.domains:
            for batch in self.corpus.part_batches(domain, self.fold, "train", ["sentences"]):
                for sentences in sentences_of(batch):
                    yield [token for sentence in sentences for token in sentence]


def _train(text: TrainingText, settings: VectorSettings, folder: Path) -> None:
    from gensim.models import Word2Vec

    # With one worker, the seed alone decides the result.
    model = Word2Vec(
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        sg=settings.source == "skip-gram",
        seed=settings.seed,
        workers=1,
    )
    model.build_vocab(text)
    values = np.zeros((len(model.wv), settings.dimensions))
    if len(model.wv) > 1:
        model.train(text, total_examples=model.corpus_count, epochs=settings.epochs)
        centred = model.wv.vectors - model.wv.vectors.mean(axis=0)
        values = centred * (TYPICAL_SIZE / centred.std(axis=1, keepdims=True).clip(min=1e-9))
    WordVectors(list(model.wv.index_to_key), values).save(folder)


def _pretrained(words: set[str], settings: VectorSettings) -> WordVectors:
    from lifesent.research.corpora.pins import GLOVE_840B
    from lifesent.storage.fetching import fetch
    from lifesent.text.pretrained import encoder_vectors
    from lifesent.text.vector_files import read_vectors

    if settings.source == "encoder":
        return encoder_vectors(settings.model, sorted(words), settings.dimensions)
    return read_vectors(Path(settings.path) if settings.path else fetch(GLOVE_840B), words)
