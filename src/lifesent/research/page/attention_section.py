"""Positive and negative attention over words and sentences, as in the BLAN paper's Figure 2."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lifesent.corpus.review import CLASS_NAMES, NEGATIVE, POSITIVE, Review
from lifesent.corpus.tables import CorpusFolder
from lifesent.errors import LifesentError
from lifesent.export.html.parts import Section
from lifesent.methods import table
from lifesent.methods.attention import Attention
from lifesent.research.page import figures
from lifesent.research.page.drawing import save_figure
from lifesent.research.page.experiment_results import ExperimentResults
from lifesent.research.page.page_parts import AttendedSentence, AttentionExample
from lifesent.research.page.page_settings import ReportSettings
from lifesent.research.page.published import CAMERA_REVIEW
from lifesent.research.results.pairs import CARRIED
from lifesent.research.results.run_folder import read_run
from lifesent.research.runs import FINAL_MODEL, MODELS_FOLDER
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


class _Tested(NamedTuple):
    domain: str
    row: int
    predicted: int
    p_positive: float


def attention_section(
    findings: ExperimentResults, corpus: CorpusFolder, settings: ReportSettings, images: Path
) -> Section | None:
    runs = (findings.main[kind] for kind in _KINDS if findings.main.get(kind) in findings.folders)
    run = next((run for run in runs if (findings.folders[run] / MODELS_FOLDER).is_dir()), None)
    if run is None:
        return None
    folder = findings.folders[run]
    only_model = FINAL_MODEL if run in findings.storage else "pooled" if findings.kinds[run][1] == "pooled" else None
    load = lru_cache(maxsize=1)(table.load)

    def model_for(domain: str) -> Any:
        return load(folder / MODELS_FOLDER / (only_model or file_stem(domain)))

    introduction = (
        f"Attention is how much weight {run} gives to each word and sentence. BLAN reads a review twice, so it has two "
        "attentions: the positive one looks for evidence that the review is positive, and the negative one for the "
        "opposite. The stronger case wins. Each is half the network's own, and half from the knowledge base. A darker "
        "word has more of its sentence's attention, and the bar is the sentence's share of the review. The test "
        "reviews are drawn by seed among short ones, right and wrong in turn, so mistakes are shown more often than "
        "they occur."
    )
    tested = _tested_by_outcome(folder, findings.about(run))
    if not any(tested):
        return None
    examples = []
    try:
        examples += _camera_example(sorted({one.domain for one in chain(*tested)}), model_for, images)
    except LifesentError as error:
        introduction += f" The paper's camera review is not shown: {error}"
    try:
        for one, review in islice(_draw(tested, corpus, settings.seed), settings.examples):
            title = f"{review.domain}, row {review.row}"
            examples.append(_example(title, model_for(review.domain), review, one.predicted, one.p_positive))
    except LifesentError as error:
        introduction += f" Test reviews are not shown: {error}"
    return Section("attention", "Where BLAN's attention falls", introduction, examples)


def _camera_example(domains: list[str], model_for: Callable[[str], Any], images: Path) -> list[AttentionExample]:
    domain = min(
        domains, key=lambda name: [word not in name.casefold() for word in ("camera", "electronics", "project")]
    )
    model = model_for(domain)
    if model.tokenizer.language != "english":
        return []
    (review,) = model.read([CAMERA_REVIEW], domain)
    p_positive = model.predict_proba([review])
    title = f"The example in the BLAN paper's Figure 2, read as {domain}"
    # The paper's introduction calls it positive.
    example = _example(
        title, model, replace(review, label=POSITIVE), int(model.decide(p_positive)[0]), float(p_positive[0])
    )
    save_figure(figures.attention_figure(example.lifelong), images / "blan-figure-2")
    return [example]


def _tested_by_outcome(folder: Path, about: dict[str, Any]) -> list[list[_Tested]]:
    """The saved models' test predictions: right on a negative, wrong on one, right on a positive and wrong on one."""
    outcomes = [(NEGATIVE, NEGATIVE), (NEGATIVE, POSITIVE), (POSITIVE, POSITIVE), (POSITIVE, NEGATIVE)]
    groups: dict[tuple[int, int], list[_Tested]] = {outcome: [] for outcome in outcomes}
    for (domain, fold), block in read_run(folder).full.items():
        if fold == about["folds"][0]:
            seed = block.seeds.index(about["seeds"][0])
            columns = (block.rows, block.labels, block.predicted[seed], block.p_positive[seed])
            for row, label, predicted, p_positive in zip(*(column.tolist() for column in columns), strict=True):
                groups[label, predicted].append(_Tested(domain, row, predicted, p_positive))
    return list(groups.values())


def _draw(outcomes: list[list[_Tested]], corpus: CorpusFolder, seed: int) -> Iterator[tuple[_Tested, Review]]:
    """One review of each outcome in turn. Those short enough to read at a glance come first."""

    def of_one_outcome(tested: list[_Tested]) -> Iterator[tuple[_Tested, Review]]:
        passed_over = []
        for index in np.random.default_rng(seed).permutation(len(tested))[:_DRAWS]:
            review = _find(corpus, tested[index].domain, tested[index].row)
            if len(review.sentences) in _READABLE_SENTENCES and len(review.tokens) <= _READABLE_WORDS:
                yield tested[index], review
            elif review.sentences:
                passed_over.append((tested[index], review))
        yield from sorted(passed_over, key=lambda pair: len(pair[1].tokens))

    return filter(None, chain.from_iterable(zip_longest(*map(of_one_outcome, outcomes))))


def _find(corpus: CorpusFolder, domain: str, row: int) -> Review:
    for batch in corpus.batches(domain):
        for index in np.flatnonzero(batch["row"].to_numpy() == row):
            (found,) = batch.slice(index, 1).to_pylist()
            return Review(domain, row, found["text"], found["sentences"], found["label"])
    raise LifesentError(f"Row {row} of {domain!r} is no longer in the corpus. Train again, with ./run.")


def _example(title: str, model: Any, review: Review, predicted: int, p_positive: float) -> AttentionExample:
    outcome = f"predicted {_CLASSES[predicted]}, P(positive) = {p_positive:.2f}"
    if review.label is not None:
        outcome = f"labelled {_CLASSES[review.label]}, {outcome}"
    sentences = as_written(review, model.tokenizer)
    views = (_sides(sentences, attention) for attention in (model.attention(review), model.lifelong_attention(review)))
    return AttentionExample(title, outcome, review.label not in (None, predicted), review.text, *views)


def _sides(sentences: Sequence[Sequence[str]], attention: Attention) -> dict[str, list[AttendedSentence]]:
    sides: dict[str, list[AttendedSentence]] = {side: [] for side in _CLASSES.values()}
    for words, weights, share in zip(sentences, attention.words, attention.sentences, strict=True):
        for column, side in _CLASSES.items():
            # Evenly spread attention is pale, not dark everywhere.
            shades = weights[:, column] / max(weights[:, column].max(), min(1, 4 / len(words)))
            weighted = list(zip(words, weights[:, column].tolist(), shades.tolist(), strict=True))
            sides[side].append(AttendedSentence(float(share[column]), weighted))
    return sides
