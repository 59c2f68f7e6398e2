"""Add the reviews of FILE to a workspace: a folder that keeps them, with their text, for `lifesent report DIR`.

Exports may overlap. A review counts once, and an edited one replaces its older self. Where that is unclear, it asks.
How the file was read, the model and any list of topics are remembered for the next export.

examples:
  lifesent add january.csv --to my-reviews
  lifesent add february.csv --to my-reviews --topics topics.txt --keep branch
  lifesent add rival.csv --to my-reviews --tag company=Rival
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from lifesent.analysis.listener import counted
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import CONSOLE, one_line, show, show_json, tell
from lifesent.reading import listing
from lifesent.topics.lists import finder_for
from lifesent.workspace.imports.adding import add_export, rows_in_words
from lifesent.workspace.imports.stored import Overlap
from lifesent.workspace.stored_scores import remembered_choice


def add_arguments(parser: ArgumentParser) -> None:
    """This verb's options."""
    shared.add_file(parser)
    parser.usage = "%(prog)s FILE --to DIR [options]"
    parser.add_argument("--to", type=Path, metavar="DIR", required=True, help="the workspace, which may be new")
    parser.add_argument(
        "--keep", action="append", metavar="COLUMN", help="also keep a column that is not known to be safe; repeatable"
    )
    parser.add_argument(
        "--tag",
        action="append",
        type=shared.column_and_value,
        metavar="COLUMN=VALUE",
        help="give all its reviews a column that the file lacks, such as whose they are; repeatable",
    )
    parser.add_argument(
        "--overlap",
        choices=get_args(Overlap),
        help="if it is unclear whether some rows are stored reviews: they are the same, or different",
    )
    parser.add_argument("--topics", metavar="LIST", help="count these topics from now on: a file, or names")
    shared.add_scoring(parser)
    shared.add_llm(parser)
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    """Add, and print what became of the rows."""
    folder = arguments.to
    choice = shared.model_choice(arguments).over(remembered_choice(folder))
    scorer, finder = choice.scorer(arguments.domain, CONSOLE), finder_for(arguments.topics)
    keep, tags = arguments.keep or (), dict(arguments.tag or ())
    added = add_export(
        shared.source(arguments), folder, scorer, choice, finder, keep, tags, arguments.overlap, shared.llm(arguments)
    )
    if arguments.json:
        show_json(added)
        return
    show(one_line(f"Import {added['import']}, {added['file']}, has {rows_in_words(added)}"))
    show(f"{folder} now holds {counted(added['reviews'], 'review')}.")
    if added["left_out"]:
        tell(f"Not kept, as they may identify people: {listing(added['left_out'])}.")
