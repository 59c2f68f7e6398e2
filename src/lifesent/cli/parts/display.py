"""Explanations in a terminal."""

import os
import sys

from lifesent.cli.parts.console import one_line, show, show_table, write
from lifesent.report.explanation import Complaints, Explained, ExplainedReviews, ShadedText

_STRONGEST = 5
_LEAST_PUSH = 0.005
_SHADE_STEPS = (0.15, 0.4, 0.7)
_BACKGROUNDS = {"negative": (224, 217, 210), "positive": (195, 153, 117)}
"""One of the terminal's 256 colours for each step."""


def show_findings(findings: ExplainedReviews) -> None:
    """Print the reviews, and then each domain's complaints."""
    for number, review in enumerate(findings.reviews):
        if number:
            show()
        _show_review(review)
    for complaints in findings.complaints:
        _show_complaints(complaints)


def _show_review(review: Explained) -> None:
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    show(one_line(f"{review.place}{': ' if review.place else ''}{review.sentiment or 'no answer'}, {review.figures}"))
    pieces = (_in_colour(piece) if coloured else one_line(piece.text) for piece in review.pieces())
    write(f"  {''.join(pieces)}", sys.stdout)
    for side, sign in (("negative", -1), ("positive", 1)):
        pushing = [span for span in review.explanation.spans if sign * span.contribution >= _LEAST_PUSH]
        strongest = sorted(pushing, key=lambda span: -abs(span.contribution))[:_STRONGEST]
        if words := [f'"{one_line(span.text)}" {span.contribution:+.2f}' for span in strongest]:
            show(f"  towards {side}: {', '.join(words)}")


def _show_complaints(complaints: Complaints) -> None:
    show(f"\nComplaints in {one_line(complaints.domain)}: {complaints.share}")
    if rows := [(f"  {one.phrase}", one.reviews, f"{one.contribution:+.2f}") for one in complaints.phrases]:
        show_table([("  phrase", "reviews", "push"), *rows])


def _in_colour(piece: ShadedText) -> str:
    text = one_line(piece.text)
    steps = sum(piece.strength >= step for step in _SHADE_STEPS)
    return f"\x1b[38;5;16;48;5;{_BACKGROUNDS[piece.side][steps - 1]}m{text}\x1b[0m" if steps else text
