"""Give each row of FILE back, in order, with three more columns: sentiment, p_positive and note.

examples:
  lifesent predict reviews.csv -o labelled.xlsx
  lifesent predict reviews.csv --model my-model --domain blenders
  lifesent predict reviews.csv --by product
  lifesent predict reviews.csv --topics -o labelled.csv
  lifesent predict reviews.csv --to-label 20 -o to-label.csv
  echo "Broke in a week." | lifesent predict - --json
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from lifesent.analysis.listener import counted, tallied
from lifesent.analysis.predicting import label_reviews, summary_key
from lifesent.analysis.scoring import EMPTY, NO_OPINION, UNREAD_NOTES, UNREADABLE, UNSURE
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import show_json, show_table, tell
from lifesent.errors import LifesentError
from lifesent.export.destination import STANDARD_STREAM
from lifesent.export.writers import BINARY_FORMATS, WRITERS


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser)
    shared.add_scoring(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write the rows here, not to standard output")
    parser.add_argument(
        "--output-format", choices=WRITERS, metavar="NAME", help=f"{', '.join(WRITERS)} (default: OUT's suffix, or csv)"
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--by", metavar="COLUMN", help="print the negative share for each value, or month, in place of the rows"
    )
    instead.add_argument(
        "--to-label", type=shared.count, metavar="N", help="give only the N rows most worth labelling next"
    )
    parser.add_argument(
        "--topics",
        nargs="?",
        const=True,
        metavar="LIST",
        help="add a topic column: from a file, from names between commas, or else found in the reviews",
    )
    parser.add_argument("--json", action="store_true", help="print JSON: the summary with -o or --by, or else the rows")


def run(arguments: Namespace) -> None:
    """Write the rows, and print their summary."""
    target, output_format = arguments.output or STANDARD_STREAM, arguments.output_format
    if arguments.by and target == STANDARD_STREAM:
        target = None
    rows_shown = target == STANDARD_STREAM
    if rows_shown and arguments.json:
        output_format = output_format or "jsonl"
    if rows_shown and output_format in BINARY_FORMATS and sys.stdout.isatty():
        raise LifesentError(f"{output_format} cannot be shown in a terminal. Name a file with `-o OUT`.")

    source, scorer = shared.source(arguments), shared.scorer(arguments)
    topics = by = None
    if arguments.topics is not None:
        # Imported here, as a short run is spared the time.
        from lifesent.topics.lists import finder_for

        topics = finder_for(arguments.topics)
    if arguments.by:
        from lifesent.report.predict_summary import RunningShares

        by = partial(RunningShares, arguments.by)
    summary = label_reviews(
        source,
        scorer,
        target=target,
        output_format=output_format,
        by=by,
        to_label=arguments.to_label,
        topics=topics,
    )

    rows = counted(summary["rows"], "row")
    if arguments.to_label:
        tell(
            f"{rows} to label. Write positive or negative in the blank column, then give the file to `lifesent learn`."
        )
    else:
        counts = _counts(summary, [*reversed(scorer.model.classes), UNREADABLE, NO_OPINION, EMPTY])
        counts[EMPTY] -= counts[NO_OPINION]
        noted = tallied(_counts(summary, [UNSURE, *UNREAD_NOTES]))
        tell(f"{rows}: {tallied(counts) or 'none labelled'}." + (f" Notes: {noted}." if noted else ""))
    if arguments.json and not rows_shown:
        show_json(summary)
    elif arguments.by:
        headings = {"group": summary["by"], "reviews": "reviews", "negative": "negative"}
        headings["negative_percent"] = "negative %"
        if summary[UNREADABLE]:
            headings[UNREADABLE] = UNREADABLE
        show_table([list(headings.values()), *([group[key] for key in headings] for group in summary["groups"])])


def _counts(summary: dict[str, Any], names: Iterable[str]) -> dict[str, int]:
    return {name: summary[summary_key(name)] for name in names}
