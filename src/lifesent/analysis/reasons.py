"""Why any model decided as it did, in the text's own words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lifesent.errors import LifesentError
from lifesent.methods.abilities import Explains
from lifesent.methods.contract import Method, log_odds
from lifesent.methods.explanation import Explanation, Span

MAX_CHARACTERS = 5_000
"""For models that are explained by leaving out each word in turn, which takes time in the square of the length."""
_LOOK_AHEAD = 40
_WRITTEN = {"``": '["“”`]+', "''": "[\"“”'’]+"}


def can_explain(model: Method[Any], text: str) -> bool:
    """Whether `explain_text` takes this text."""
    return len(text) <= MAX_CHARACTERS or isinstance(model, Explains)


def explain_text(model: Method[Any], text: str, domain: str) -> Explanation:
    """Each word's part in a score. Unless the model `Explains` itself, `base` is what the words leave over."""
    if isinstance(model, Explains):
        return model.explain(text, domain)
    if not can_explain(model, text):
        raise LifesentError(
            f"The text has {len(text):,} characters, and this model explains up to {MAX_CHARACTERS:,}. Shorten it."
        )
    (review,) = model.read([text], domain)
    if model.reads_raw_text:
        written = text.split()
        review = replace(review, sentences=[written])
    else:
        # Stems and lemmas are made token by token, so the plain tokens stand in the same places.
        plain = model.tokenizer.model_copy(update={"normalise": "none"})
        written = [token for sentence in plain.split(text) for token in sentence]
    spans = _join_contractions(text, _locate(text, written, model.word_contributions(review).tolist()))
    total = float(log_odds(model.predict_proba([review]))[0])
    return Explanation(total - sum(span.contribution for span in spans), spans, [])


def _locate(text: str, tokens: list[str], contributions: list[float]) -> Iterator[Span]:
    """Find the tokens in order. One that the tokeniser rewrote beyond recognition is left out."""
    at = 0
    for token, contribution in zip(tokens, contributions, strict=True):
        pattern = _WRITTEN.get(token) or re.escape(token).replace("'", "['‘’]")
        if found := re.compile(rf"\s*(?s:.){{0,{_LOOK_AHEAD}}}?({pattern})", re.IGNORECASE).match(text, at):
            at = found.end()
            yield Span(*found.span(1), found[1], contribution)


def _join_contractions(text: str, pieces: Iterator[Span]) -> list[Span]:
    spans: list[Span] = []
    for span in pieces:
        if spans and spans[-1].end == span.start and re.fullmatch(r"(?i)n['’]t|['’][a-z]+", span.text):
            head = spans.pop()
            span = Span(head.start, span.end, text[head.start : span.end], head.contribution + span.contribution)
        spans.append(span)
    return spans
