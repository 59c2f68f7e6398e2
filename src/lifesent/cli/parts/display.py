"""Explanations in a terminal, and as a page that needs no script and no network."""

import html
import os
import sys
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from lifesent.cli.parts.complaints import Phrase
from lifesent.cli.parts.console import counted, harmless, one_line, show, show_table, write
from lifesent.cli.parts.scoring import Verdict
from lifesent.methods.linear.lifelong.explanation import Explanation

_STRONGEST = 5
_LEAST_SCALE = 0.5
"""In log-odds. Without it, the words of a review that says nothing would be coloured as strongly as any."""
_BACKGROUNDS = {"negative": (224, 217, 210), "positive": (195, 153, 117)}


class Explained(NamedTuple):
    place: str
    """Such as "row 7"; "" for a text that was typed in."""
    domain: str
    text: str
    verdict: Verdict
    explanation: Explanation


class Complaints(NamedTuple):
    domain: str
    reviews: int
    negative: int
    phrases: list[Phrase]


def show_explanations(reviews: Sequence[Explained], domains: Sequence[Complaints]) -> None:
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    for number, review in enumerate(reviews):
        show(("\n" if number else "") + one_line(_headline(review)))
        pieces = (_in_colour(one_line(text), strength * coloured) for text, strength, _ in _pieces(review))
        write(f"  {''.join(pieces)}", sys.stdout)
        for side, sign in (("negative", -1), ("positive", 1)):
            spans = sorted(review.explanation.spans, key=lambda span: -sign * span.contribution)[:_STRONGEST]
            words = [
                f'"{one_line(span.text)}" {span.contribution:+.2f}'
                for span in spans
                if sign * span.contribution >= 0.005
            ]
            if words:
                show(f"  towards {side}: {', '.join(words)}")
    for domain in domains:
        show(f"\nComplaints in {one_line(domain.domain)}: {_share(domain)}")
        rows = [(f"  {one.phrase}", one.reviews, f"{one.contribution:+.2f}") for one in domain.phrases]
        if rows:
            show_table([("  phrase", "reviews", "push"), *rows])


def page(reviews: Sequence[Explained], domains: Sequence[Complaints]) -> str:
    parts = ["<h2>What drives complaints</h2>", '<div class="domains">', *map(_table, domains), "</div>"] * bool(
        domains
    )
    parts += ["<h2>Reviews, most negative first</h2>"] * bool(domains and reviews)
    template = files("lifesent.cli.parts").joinpath("page.html").read_text(encoding="utf-8")
    return template.replace("<!-- content -->", "\n".join([*parts, *map(_article, reviews)]))


def _pieces(review: Explained) -> Iterator[tuple[str, float, float]]:
    """The whole text in pieces, each with its strength from -1 to 1 and its contribution."""
    spans, at = review.explanation.spans, 0
    scale = max([_LEAST_SCALE, *(abs(span.contribution) for span in spans)])
    for span in spans:
        yield review.text[at : span.start], 0, 0
        yield span.text, span.contribution / scale, span.contribution
        at = span.end
    yield review.text[at:], 0, 0


def _headline(review: Explained) -> str:
    verdict = review.verdict
    note = f" ({verdict.note})" if verdict.note else ""
    return (
        f"{review.place + ': ' if review.place else ''}{verdict.sentiment}, p_positive {verdict.p_positive:.3f}{note}"
    )


def _share(domain: Complaints) -> str:
    return f"{domain.negative:,} of {counted(domain.reviews, 'review')} ({domain.negative / domain.reviews:.0%})"


def _side(strength: float) -> str:
    return "positive" if strength > 0 else "negative"


def _in_colour(text: str, strength: float) -> str:
    level = sum(abs(strength) >= step for step in (0.15, 0.4, 0.7))
    return f"\x1b[38;5;16;48;5;{_BACKGROUNDS[_side(strength)][level - 1]}m{text}\x1b[0m" if level else text


def _escape(text: str) -> str:
    return html.escape(harmless(text))


def _article(review: Explained) -> str:
    words = "".join(
        f'<mark class="{_side(strength)}" style="--strength:{abs(strength):.2f}" title="{push:+.2f}">'
        f"{_escape(text)}</mark>"
        if abs(strength) >= 0.05
        else _escape(text)
        for text, strength, push in _pieces(review)
    )
    heading = f'<h3 class="{review.verdict.sentiment}">{_escape(_headline(review))}</h3>'
    return f'<article>{heading}<p dir="auto">{words}</p></article>'


def _table(domain: Complaints) -> str:
    rows = "".join(
        f"<tr><td>{_escape(one.phrase)}<td>{one.reviews:,}<td>{one.contribution:+.2f}" for one in domain.phrases
    )
    table = f"<table><tr><th>phrase<th>reviews<th>push{rows}</table>" if rows else ""
    return f"<section><h3>{_escape(domain.domain)}</h3><small>{_share(domain)} negative</small>{table}</section>"
