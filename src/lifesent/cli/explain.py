"""Show which words decided a review. For a file, also the phrases that drive complaints in each domain.

examples:
  lifesent explain "Not bad at all."
  lifesent explain reviews.csv -o why.html
  lifesent explain reviews.csv --model my-model --domain-column product --limit 5
"""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import one_line, show, show_json, show_table, tell, write
from lifesent.export.destination import STANDARD_STREAM
from lifesent.report.explanation import Complaints, Explained, ShadedText, explain_review, explain_reviews

_FILE_NAME = re.compile(r"(?i).*\w\.(csv|tsv|txt|xlsx?|jsonl?|ndjson|parquet|gz|bz2|xz|zip)|[.~]{0,2}/\S+|\S+/")
_STRONGEST = 5
_LEAST_PUSH = 0.005
_SHADE_STEPS = (0.15, 0.4, 0.7)
_BACKGROUNDS = {"negative": (224, 217, 210), "positive": (195, 153, 117)}
"""One of the terminal's 256 colours for each step."""


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser, "TEXT|FILE", "one review in quotes, a file or folder of reviews")
    shared.add_scoring(parser)
    parser.add_argument("-o", "--output", "--html", type=Path, metavar="PAGE", help="write an HTML page")
    parser.add_argument(
        "--limit",
        type=shared.count,
        default=20,
        metavar="N",
        help="show a file's N most negative reviews (default: 20)",
    )
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    """Write the page, or print the explanations."""
    given, page = arguments.file, arguments.output
    # Path.exists raises on a text that is too long to be a name.
    if given in ("-", "example") or os.path.lexists(given) or _FILE_NAME.fullmatch(given):
        findings = explain_reviews(shared.source(arguments), shared.scorer(arguments), arguments.limit, page)
    else:
        findings = explain_review(given, shared.scorer(arguments), page)

    if page == STANDARD_STREAM:
        return
    if page:
        tell(f"Wrote {page}.")
    if arguments.json:
        show_json(findings.to_json())
    elif not page:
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
