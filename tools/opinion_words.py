"""How often the word that an attention weighs most in a sentence is an opinion word."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE, Review

Lexicon = Mapping[str, int]
"""Each opinion word's polarity."""
WordWeights = Sequence[np.ndarray]
"""For each review, (its tokens, 2), with a column for each polarity."""

KINDS = ("all", "positive", "negative")
"""Every sentence, under both polarities' attention; and those whose opinion words are all of one polarity, under
that one's. A network's own attention has no polarity, so a mixed sentence would count against it."""
RESAMPLES, SEED, COMMONEST = 2000, 0, 5


def measure(
    reviews: Sequence[Review], attentions: Mapping[str, WordWeights], lexicon: Lexicon, pairs: Sequence[tuple[str, str]]
) -> dict[str, Any]:
    """For each kind of sentence, percentages and the pairs' differences, with 95% intervals. "chance" is added."""
    # Even attention ties every word, which is a draw by lot.
    attentions = {"chance": [np.ones((len(review.tokens), 2)) for review in reviews], **attentions}
    # The sentences of one review are alike, so whole reviews are resampled.
    drawn = np.random.default_rng(SEED).multinomial(len(reviews), np.full(len(reviews), 1 / len(reviews)), RESAMPLES)
    times_counted = np.vstack([np.ones(len(reviews)), drawn])
    found: dict[str, Any] = {}
    for kind in KINDS:
        rates, commonest = {}, {}
        for name, weights in attentions.items():
            hits, sentences, commonest[name] = _tally(reviews, weights, lexicon, kind)
            rates[name] = 100 * (times_counted @ hits) / (times_counted @ sentences)
        found[kind] = {
            "sentences": int(sentences.sum()),
            "rates": {name: _with_interval(rate) | {"commonest": commonest[name]} for name, rate in rates.items()},
            "differences": {f"{one}_less_{other}": _with_interval(rates[one] - rates[other]) for one, other in pairs},
        }
    return found


def _tally(
    reviews: Sequence[Review], weights: WordWeights, lexicon: Lexicon, kind: str
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Each review's hits and sentences, and the words that are most often on top."""
    hits, sentences = np.zeros((2, len(reviews)))
    tops: Counter[str] = Counter()
    for index, (review, of_review) in enumerate(zip(reviews, weights, strict=True)):
        for words, columns in _sentences(review, of_review, lexicon, kind):
            sentences[index] += 1
            for column in columns:
                tied = [words[place] for place in np.flatnonzero(column == column.max()).tolist()]
                hits[index] += np.mean([word in lexicon for word in tied]) / len(columns)
                tops.update(set(tied))
    return hits, sentences, [word for word, _ in sorted(tops.items(), key=lambda top: (-top[1], top[0]))[:COMMONEST]]


def _sentences(
    review: Review, weights: np.ndarray, lexicon: Lexicon, kind: str
) -> Iterator[tuple[Sequence[str], np.ndarray]]:
    """The sentences of this kind, each with a row of weights for every polarity that is judged."""
    sides = {"all": [NEGATIVE, POSITIVE], "positive": [POSITIVE], "negative": [NEGATIVE]}[kind]
    ends = np.cumsum([len(words) for words in review.sentences])
    for words, of_sentence in zip(review.sentences, np.split(weights, ends[:-1]), strict=True):
        if kind == "all" or {lexicon[word] for word in words if word in lexicon} == set(sides):
            yield words, of_sentence[:, sides].T


def _with_interval(values: np.ndarray) -> dict[str, Any]:
    """The first value is the test set's own, and the others are its resamples'."""
    low, high = np.nanpercentile(values[1:], [2.5, 97.5])
    return {"value": round(float(values[0]), 1), "low": round(float(low), 1), "high": round(float(high), 1)}
