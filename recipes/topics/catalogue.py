"""What the built-in teacher knows beside the table: its headings, what names an issue, and what reads as a name."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression

from lifesent.topics.teachers.catalogue import CATALOGUE
from lifesent.topics.teachers.naming import MARK
from lifesent.topics.teachers.space import clues
from lifesent.topics.vectors import UNKNOWN, Vocabulary, WordVectors, as_lines, unit
from lifesent.topics.words import Worded, incidence, words_of
from recipes.topics import SEED
from recipes.topics.taught import Taught
from recipes.topics.texts import NOTHING, REAL, phrases

_COMMON_FROM = 15
"""Examples of a heading."""
_RANDOM_PHRASES, _LONGEST_PHRASE = 30_000, 5
_USUAL_ENDING, _WEIGHT_OF_ENDING = 0.2, 2
_COMMON_WORDS, _GRAMMAR_WIDTH, _GRAMMAR_SCALE = 6000, 64, 3


def judge(taught: Taught, vectors: np.ndarray, centres: np.ndarray, nothing: np.ndarray) -> np.ndarray:
    """Learned from the model-labelled sentences of real reviews, which are less tidy than the written ones."""
    real = {
        place: one.side != NOTHING
        for place, one in enumerate(taught.examples)
        if one.heading == REAL or not (one.subject or one.side == NOTHING or one.text == one.heading)
    }
    model = LogisticRegression(class_weight="balanced").fit(
        clues(vectors[list(real)], centres, nothing), [*real.values()]
    )
    return np.append(model.coef_, model.intercept_)


def fitness(taught: Taught, vocabulary: Vocabulary) -> np.ndarray:
    """Tell headings from runs of words cut at random. A word's own vector lets it learn from others of its class."""
    random = np.random.default_rng(SEED)
    names = sorted({one.heading for one in taught.examples if one.side != NOTHING})
    headings = len(names)
    for place in random.integers(len(taught.examples), len(taught.clauses), _RANDOM_PHRASES):
        if len(words := words_of(taught.clauses[place])) > 2:
            size = random.integers(2, min(_LONGEST_PHRASE, len(words)) + 1)
            start = random.integers(len(words) - size + 1)
            names.append(" ".join(words[start : start + size]))
    worded = Worded(names)
    rows = vocabulary.rows_of(worded.words)[worded.tokens]
    shape = (len(worded), len(taught.words))
    in_roles = [(worded.roles == role) & (rows != UNKNOWN) for role in range(3)]
    has = [incidence(worded.owners[mask], rows[mask], shape) for mask in in_roles]
    axes = PCA(_GRAMMAR_WIDTH, svd_solver="full").fit(taught.word_vectors[:_COMMON_WORDS])
    classes = _GRAMMAR_SCALE * axes.transform(taught.word_vectors)
    features = hstack([part for one in has for part in (one, csr_array(one @ classes))], format="csr")
    model = LogisticRegression(C=0.5, max_iter=200, class_weight="balanced").fit(
        features, np.arange(len(names)) < headings
    )
    own, shared = np.split(model.coef_.reshape(3, -1).T, [len(taught.words)])
    fitness = own + classes @ shared
    fitness[:, 2] += _unfinished(taught, vocabulary)
    return fitness


def _unfinished(taught: Taught, vocabulary: Vocabulary) -> np.ndarray:
    """A penalty for each word that seldom stands before a mark, such as "had", and so leaves a name hanging."""
    worded = Worded([part for clause in taught.clauses for part in MARK.split(clause)])
    rows = vocabulary.rows_of(worded.words)[worded.tokens]
    known = rows != UNKNOWN
    uses, ends = (np.bincount(rows[mask], minlength=len(taught.words)) for mask in (known, known & (worded.roles == 2)))
    return _WEIGHT_OF_ENDING * np.minimum(np.log((ends + 1) / (_USUAL_ENDING * uses + 1)), 0)


def write_catalogue(taught: Taught, bridge: np.ndarray, folder: Path) -> None:
    """Beside the table, which is written first."""
    table = WordVectors(folder)
    vectors, places = table.of(Worded(taught.clauses[: len(taught.examples)])), defaultdict(list)
    written = {(one.heading, one.side): one.subject for one in taught.examples if one.subject}
    for place, one in enumerate(taught.examples):
        if subject := written.get((one.heading, one.side)):
            places[one.heading, one.side, subject].append(place)
    translated = phrases()
    headings, sides, subjects = map(as_lines, zip(*places, strict=True))
    centres = unit(np.array([vectors[own].sum(axis=0) for own in places.values()]))
    nothing = unit(vectors[[one.side == NOTHING for one in taught.examples]].sum(axis=0))
    of_complaints = centres[[side == "complaint" for _, side, _ in places]]
    np.savez_compressed(
        folder / CATALOGUE,
        headings=headings,
        sides=sides,
        subjects=subjects,
        phrases=as_lines(";".join(dict.fromkeys(translated.get(heading, ()))) for heading, _, _ in places),
        is_common=np.array([len(own) >= _COMMON_FROM for own in places.values()]),
        centres=np.rint(centres * 127).astype(np.int8),
        nothing=nothing.astype(np.float16),
        judge=judge(taught, vectors, of_complaints, nothing).astype(np.float16),
        fitness=fitness(taught, table.vocabulary).round(1).astype(np.float16),
        bridge=bridge.astype(np.float16),
    )
