"""Say how many reviews in a file or a workspace are unhappy, about what, and whether it is getting worse.

examples:
  lifesent report reviews.csv -o report.html
  lifesent report reviews.csv -o brief.md
  lifesent report reviews.csv -o report.xlsx --by country --by version
  lifesent report reviews.csv --topics "login, battery, price"
  lifesent report reviews.csv -o report.html --llm MODEL
  lifesent report may.csv -o may.html --save-topics topics.txt
  lifesent report june.csv -o june.html --topics topics.txt
  lifesent report my-reviews --where country=NZ --since 2024-03 --fail-if-worse
  lifesent report my-reviews --compare 2024-Q1 2024-Q2
  lifesent report my-reviews --compare version=2.0 2.1 --save-tables tables
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any, get_args

from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.scoring import Scorer
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import CONSOLE, one_line, show, show_json, show_table, tell
from lifesent.export.destination import STANDARD_STREAM
from lifesent.report.document import Report
from lifesent.report.make_report import Targets, report_reviews
from lifesent.report.page.layout import Embed
from lifesent.report.question import Question, sides_to_compare
from lifesent.report.trends.periods import UNITS
from lifesent.topics.lists import finder_for
from lifesent.workspace.selection import selection_of
from lifesent.workspace.stored_scores import remembered_choice
from lifesent.workspace.verdicts import Judge

WORSE = 4
"""The exit status of `--fail-if-worse`."""
_MOST_LINES = 10


def add_arguments(parser: ArgumentParser) -> None:
    """This verb's options."""
    shared.add_file(parser, "FILE|DIR", "a file or folder of reviews, a workspace")
    shared.add_scoring(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="write the report as .html, .xlsx or .json, or in brief as .md"
    )
    parser.add_argument(
        "--embed",
        choices=get_args(Embed),
        default="reviews",
        help="what a page holds of the text: quotes leaves the reviews out, and none the quotes too (default: reviews)",
    )
    parser.add_argument(
        "--by",
        action="append",
        metavar="COLUMN",
        help="compare its values; repeatable (default: those that hold groups)",
    )
    parser.add_argument("--topics", metavar="LIST", help="count these topics: a file, or names between commas")
    parser.add_argument("--save-topics", type=Path, metavar="FILE", help="keep the topics, for another file's --topics")
    parser.add_argument(
        "--judge-by", choices=get_args(Judge), default="stars", help="what says who is unhappy (default: any stars)"
    )
    parser.add_argument("--period", choices=UNITS, help="the step of the trends (default: as the dates suggest)")
    parser.add_argument(
        "--where",
        action="append",
        type=shared.column_and_value,
        metavar="COLUMN=VALUE",
        help="only reviews with this value; repeat it for another column, or for another value that will do",
    )
    parser.add_argument("--since", metavar="DATE", help="only reviews from 2024-03-05, 2024-03, 2024-Q1 or 2024 on")
    parser.add_argument(
        "--until", metavar="DATE", help="only reviews up to the end of that day, month, quarter or year"
    )
    parser.add_argument(
        "--compare",
        nargs=2,
        metavar=("FIRST", "SECOND"),
        help="set two side by side: each a period, DATE..DATE or COLUMN=VALUE",
    )
    parser.add_argument("--save-tables", type=Path, metavar="DIR", help="write each table there as CSV")
    parser.add_argument(
        "--fail-if-worse",
        action="store_true",
        help=f"exit with {WORSE} if it has got worse lately or, with --compare, if the second is clearly worse",
    )
    shared.add_llm(parser)
    shared.add_json(parser)


def run(arguments: Namespace) -> int:
    """Write the report, and print its answer."""
    where: dict[str, list[str]] = {}
    for column, value in arguments.where or ():
        where.setdefault(column, []).append(value)
    selection, sides = selection_of(where, arguments.since, arguments.until), sides_to_compare(arguments.compare)
    finder = finder_for(arguments.topics)
    question = Question(
        arguments.by or (), finder, arguments.judge_by, arguments.period, selection, sides, shared.llm(arguments)
    )
    targets = Targets(arguments.output, arguments.save_topics, arguments.save_tables, arguments.embed)
    report = report_reviews(shared.source(arguments), _scorer(arguments), CONSOLE, question, targets)
    if STANDARD_STREAM not in targets.paths:
        _show(report, targets, as_json=arguments.json)
    return WORSE if arguments.fail_if_worse and report.is_worse else 0


def _scorer(arguments: Namespace) -> Scorer | None:
    """None unless an option asks for one, so that a workspace's report opens no model."""
    choice = shared.model_choice(arguments)
    if choice == ModelChoice() and not arguments.domain:
        return None
    return choice.over(remembered_choice(Path(arguments.file))).scorer(arguments.domain, CONSOLE)


def _show(report: Report, targets: Targets, *, as_json: bool) -> None:
    if as_json:
        show_json(report.to_json())
    else:
        for sentence in report.answer:
            show(one_line(sentence))
        if not (targets.report or targets.tables):
            _show_details(report.to_json())
    for target in targets.paths:
        tell(f"Wrote {target}.")


def _show_details(report: dict[str, Any]) -> None:
    if sides := [row | {"topic": row["topic"] or "all"} for row in report["comparison"] if row["kind"] != "praise"]:
        shares = {f"percent_{side}": f"{sides[0][side]} %" for side in ("first", "second")}
        _show_largest(
            sides, {"kind": "", "topic": "", **shares, "difference": "difference", "low": "from", "high": "to"}
        )
    for column in dict.fromkeys(group["by"] for group in report["groups"]):
        groups = [group for group in report["groups"] if group["by"] == column]
        headings = {"group": column, "reviews": "reviews", "percent": "unhappy %", "low": "from", "high": "to"}
        if any(group["stands_out"] for group in groups):
            headings["stands_out"] = "stands out"
        _show_largest([group | {"stands_out": group["stands_out"] or ""} for group in groups], headings)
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
        show(f"and {len(rows) - _MOST_LINES:,} more")
