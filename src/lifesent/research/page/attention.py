"""Positive and negative attention over words and sentences, as in the BLAN paper's Figure 2."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice, starmap, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lifesent.corpus.review import CLASS_NAMES, NEGATIVE, POSITIVE, Review
from lifesent.corpus.tables import CorpusFolder
from lifesent.errors import LifesentError
from lifesent.methods import table
from lifesent.methods.explanation import Attention
from lifesent.research.page import figures
from lifesent.research.page.drawing import as_svg
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.papers import CAMERA_REVIEW
from lifesent.research.page.settings import ReportSettings
from lifesent.research.results.pairs import CARRIED
from lifesent.research.runs import FINAL_MODEL, FULL_BUDGET, MODELS_FOLDER, PREDICTIONS_FILE
from lifesent.research.spelling import as_written
from lifesent.storage.file_names import file_stem

# The paper's own model comes first.
_KINDS = [
    (method, setting) for setting in (CARRIED, "knowledge", "pooled", "alone") for method in ("blan", "blan-plus")
]
_CLASSES = {label: CLASS_NAMES[label] for label in (POSITIVE, NEGATIVE)}
_READABLE_SENTENCES = range(2, 7)
_READABLE_WORDS = 90
_DRAWS = 30
_OUTCOMES = [(NEGATIVE, NEGATIVE), (NEGATIVE, POSITIVE), (POSITIVE, POSITIVE), (POSITIVE, NEGATIVE)]
_LIKE_CAMERAS = ("camera", "electronics", "project")


class AttendedSentence(NamedTuple):
    weight: float
    words: Sequence[tuple[str, float, float]]
    """Each word with its weight, and its shade from 0 to 1."""


class Example(NamedTuple):
    """One review with its attention. Each view maps "positive" and "negative" to the weighted sentences."""

    review: Review
    predicted: int
    p_positive: float
    final: dict[str, list[AttendedSentence]]
    lifelong: dict[str, list[AttendedSentence]]


def attention_examples(
    results: ExperimentResults, corpus: CorpusFolder, settings: ReportSettings, images: Path
) -> dict[str, Any]:
    """The `run`, its reading of the paper's `camera` review and of some `tested` ones, or the `faults` of either."""
    runs = (results.main[kind] for kind in _KINDS if results.main.get(kind) in results.folders)
    run = next((run for run in runs if (results.folders[run] / MODELS_FOLDER).is_dir()), None)
    if run is None:
        return {}
    # The saved models are those of the first fold and seed.
    saved = [(key, "==", results.records[run][f"{key}s"][0]) for key in ("fold", "seed")]
    wanted = [*saved, ("part", "==", "test"), ("budget", "==", FULL_BUDGET)]
    tested = pd.read_parquet(results.folders[run] / PREDICTIONS_FILE, filters=wanted).sort_values(["domain", "row"])
    if tested.empty:
        return {}
    only_model = FINAL_MODEL if run in results.storage else "pooled" if results.kinds[run][1] == "pooled" else None
    load = lru_cache(maxsize=1)(table.load)

    def model_for(domain: str) -> Any:
        return load(results.folders[run] / MODELS_FOLDER / (only_model or file_stem(domain)))

    found: dict[str, Any] = {"run": run, "camera": None, "tested": [], "faults": {}}
    nearest = min(tested["domain"].unique(), key=lambda name: [word not in name.casefold() for word in _LIKE_CAMERAS])
    try:
        found["camera"] = _camera_example(model_for(nearest), nearest, images)
    except LifesentError as error:
        found["faults"]["camera"] = str(error)
    try:
        for one, review in islice(_draw(tested, corpus, settings.seed), settings.examples):
            found["tested"].append(_example(model_for(one.domain), review, one.predicted, one.p_positive))
    except LifesentError as error:
        found["faults"]["tested"] = str(error)
    return found


def _camera_example(model: Any, domain: str, images: Path) -> Example | None:
    if model.tokenizer.language != "english":
        return None
    # The paper's introduction calls it positive.
    review = replace(model.read([CAMERA_REVIEW], domain)[0], label=POSITIVE)
    p_positive = model.predict_proba([review])
    example = _example(model, review, int(model.decide(p_positive)[0]), float(p_positive[0]))
    as_svg(partial(figures.attention, example.lifelong), "blan-figure-2", images)
    return example


def _draw(tested: pd.DataFrame, corpus: CorpusFolder, seed: int) -> Iterator[tuple[Any, Review]]:
    """One review of each outcome in turn. Those short enough to read at a glance come first."""

    def of_one_outcome(label: int, predicted: int) -> Iterator[tuple[Any, Review]]:
        own, passed_over = tested[(tested["label"] == label) & (tested["predicted"] == predicted)], []
        for one in own.iloc[np.random.default_rng(seed).permutation(len(own))[:_DRAWS]].itertuples():
            review = _find(corpus, one.domain, one.row)
            if len(review.sentences) in _READABLE_SENTENCES and len(review.tokens) <= _READABLE_WORDS:
                yield one, review
            elif review.sentences:
                passed_over.append((one, review))
        yield from sorted(passed_over, key=lambda pair: len(pair[1].tokens))

    return filter(None, chain.from_iterable(zip_longest(*starmap(of_one_outcome, _OUTCOMES))))


def _find(corpus: CorpusFolder, domain: str, row: int) -> Review:
    for batch in corpus.batches(domain):
        for index in np.flatnonzero(batch["row"].to_numpy() == row):
            (found,) = batch.slice(index, 1).to_pylist()
            return Review(domain, row, found["text"], found["sentences"], found["label"])
    raise LifesentError(f"Row {row} of {domain!r} is no longer in the corpus. Train again, with ./run.")


def _example(model: Any, review: Review, predicted: int, p_positive: float) -> Example:
    sentences = as_written(review, model.tokenizer)
    views = (_sides(sentences, attention) for attention in (model.attention(review), model.lifelong_attention(review)))
    return Example(review, predicted, p_positive, *views)


def _sides(sentences: Sequence[Sequence[str]], attention: Attention) -> dict[str, list[AttendedSentence]]:
    sides: dict[str, list[AttendedSentence]] = {side: [] for side in _CLASSES.values()}
    for words, weights, share in zip(sentences, attention.words, attention.sentences, strict=True):
        for column, side in _CLASSES.items():
            # Evenly spread attention is pale, not dark everywhere.
            shades = weights[:, column] / max(weights[:, column].max(), min(1, 4 / len(words)))
            weighted = list(zip(words, weights[:, column].tolist(), shades.tolist(), strict=True))
            sides[side].append(AttendedSentence(float(share[column]), weighted))
    return sides
