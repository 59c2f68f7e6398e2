"""Say how many reviews in FILE are unhappy, about what, and whether it is getting worse.

examples:
  lifesent report reviews.csv -o report.html
  lifesent report reviews.csv -o report.xlsx --by country --by version
  lifesent report reviews.csv --topics "login, battery, price"
  lifesent report may.csv -o may.html --save-topics topics.txt
  lifesent report june.csv -o june.html --topics topics.txt
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any, get_args

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import one_line, show, show_json, show_table, tell
from lifesent.export.guard import STANDARD_STREAM
from lifesent.report.document import report_reviews
from lifesent.report.periods import UNITS
from lifesent.report.row_facts import Judge
from lifesent.report.scanning import Question
from lifesent.topics.lists import finder_for

_MOST_LINES = 10


def add_arguments(parser: ArgumentParser) -> None:
    """This verb's options."""
    shared.add_file(parser)
    shared.add_scoring(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write the report as .html, .xlsx or .json")
    parser.add_argument(
        "--by", action="append", metavar="COLUMN", help="compare its values; repeatable (default: product and version)"
    )
    parser.add_argument("--topics", metavar="LIST", help="count these topics: a file, or names between commas")
    parser.add_argument("--save-topics", type=Path, metavar="FILE", help="keep the topics, for another file's --topics")
    parser.add_argument(
        "--judge-by", choices=get_args(Judge), default="stars", help="what says who is unhappy (default: any stars)"
    )
    parser.add_argument("--period", choices=UNITS, help="the step of the trends (default: as the dates suggest)")
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    """Write the report, and print its answer."""
    question = Question(arguments.by or (), finder_for(arguments.topics), arguments.judge_by, arguments.period)
    targets = (arguments.output, arguments.save_topics)
    report = report_reviews(shared.source(arguments), shared.scorer(arguments), question, *targets)
    if STANDARD_STREAM in targets:
        return
    if arguments.json:
        show_json(report.to_json())
    else:
        for sentence in report.answer:
            show(one_line(sentence))
        if not arguments.output:
            _show_details(report.to_json())
    for target in filter(None, targets):
        tell(f"Wrote {target}.")


def _show_details(report: dict[str, Any]) -> None:
    for column in dict.fromkeys(group["by"] for group in report["groups"]):
        groups = [group for group in report["groups"] if group["by"] == column]
        _show_largest(
            groups, {"group": column, "reviews": "reviews", "percent": "unhappy %", "low": "from", "high": "to"}
        )
    for kind in ("complaint", "praise"):
        topics = [topic for topic in report["topics"] if topic["kind"] == kind]
        _show_largest(topics, {"topic": kind, "reviews": "reviews", "percent": "% of all", "often_with": "often with"})
    show()
    for note in report["notes"]:
        show(one_line(note))


def _show_largest(rows: list[dict[str, Any]], headings: dict[str, str]) -> None:
    if rows:
        show()
        show_table([list(headings.values()), *([row[key] for key in headings] for row in rows[:_MOST_LINES])])
    if len(rows) > _MOST_LINES:
        show(f"and {len(rows) - _MOST_LINES:,} smaller")
