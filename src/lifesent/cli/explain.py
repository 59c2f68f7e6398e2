"""Show which words decided a review. For a file, also the phrases that drive complaints in each domain.

examples:
  lifesent explain "Not bad at all."
  lifesent explain reviews.csv -o why.html
  lifesent explain reviews.csv --model my-model --domain-column product --limit 5
"""

import os
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import show_json, tell
from lifesent.cli.parts.display import show_findings
from lifesent.export.destination import STANDARD_STREAM
from lifesent.report.explanation import explain_review, explain_reviews

_FILE_NAME = re.compile(r"(?i).*\w\.(csv|tsv|txt|xlsx?|jsonl?|ndjson|parquet|gz|bz2|xz|zip)|[.~]{0,2}/\S+|\S+/")


def add_arguments(parser: ArgumentParser) -> None:
    """This verb's options."""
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
        show_findings(findings)
