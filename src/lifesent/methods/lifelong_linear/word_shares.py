"""A text's log-odds, shared out exactly over its own words."""

import re
from collections.abc import Callable

import numpy as np

from lifesent.methods.explanation import Explanation, Span
from lifesent.methods.lifelong_linear import features
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.text.hashed_tokens import Tokens, tokenise

_JOINT = re.compile(r"(?<=[A-Za-z])(?:(?=[nN]['’][tT])|['’](?=[A-Za-z]))")


def explain(
    text: str, domain: str, settings: LifelongSettings, weigh: Callable[[np.ndarray], np.ndarray], offset: float
) -> Explanation:
    """Share each feature's part equally over its occurrences, and each occurrence's over its tokens."""
    design = features.design([text], [domain], settings)
    parts = design.values * weigh(design.keys)
    base = offset + parts[features.kinds_of(design.keys) >= features.Kind.OWN_INTERCEPT].sum()

    tokens = tokenise([text], settings.loose_spelling)
    places = np.arange(len(tokens.hashes))
    groups = list(features.occurrences(tokens, features.domain_salts([domain], settings), settings))
    columns = np.searchsorted(design.keys, np.concatenate([group.keys for group in groups]))
    shares = parts[columns] / np.bincount(columns)[columns]
    first = np.concatenate([np.maximum(places[group.at] - group.reach, 0) for group in groups])
    last = np.concatenate([places[group.at] for group in groups])

    negation = features.governing_negation(tokens, settings)
    tails = _contractions(text, tokens)
    # A negation and its scope make one span, which takes in the whole of a contraction such as "don't".
    opens = (negation == places) & ~tails
    edges = np.append(np.flatnonzero(opens), len(places))
    by_span = np.bincount(np.cumsum(opens) - 1, _spread(first, last, shares, len(places)))
    spans = _spans(text, tokens, edges[:-1], edges[1:] - 1, by_span)

    # A phrase never starts inside a negation's scope, stops at the negation itself, or cuts a contraction.
    first = negation[first] - tails[negation[first]]
    last = last + np.append(negation[1:] == places[:-1], False)[last]
    last = last + np.append(tails[1:], False)[last]
    return Explanation(float(base), spans, _phrases(text, tokens, first, last, shares))


def _spread(first: np.ndarray, last: np.ndarray, shares: np.ndarray, count: int) -> np.ndarray:
    widths = last - first + 1
    by_token = np.zeros(count)
    for step in range(widths.max(initial=0)):
        wide = widths > step
        by_token += np.bincount(first[wide] + step, shares[wide] / widths[wide], count)
    return by_token


def _phrases(text: str, tokens: Tokens, first: np.ndarray, last: np.ndarray, shares: np.ndarray) -> list[Span]:
    marks = np.append(0, np.cumsum(features.is_mark(tokens)))
    wanted = (shares != 0) & (marks[first] == marks[last + 1])
    places, which = np.unique((first * len(marks) + last)[wanted], return_inverse=True)
    return _spans(text, tokens, places // len(marks), places % len(marks), np.bincount(which, shares[wanted]))


def _contractions(text: str, tokens: Tokens) -> np.ndarray:
    """Whether each token continues a written word: the n't of "don't", the s of "it's"."""
    return np.isin(tokens.start, [joint.end() for joint in _JOINT.finditer(text)])


def _spans(text: str, tokens: Tokens, first: np.ndarray, last: np.ndarray, parts: np.ndarray) -> list[Span]:
    places = zip(tokens.start[first].tolist(), tokens.end[last].tolist(), parts.tolist(), strict=True)
    return [Span(start, end, text[start:end], part) for start, end, part in places]
