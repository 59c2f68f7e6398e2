"""Take an import out of a workspace, and erase the text that only it held.

A review that another import also holds stays. One that this import edited goes back to what it said before.

examples:
  lifesent remove february.csv --from my-reviews
  lifesent remove 2 --from my-reviews
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lifesent.analysis.listener import counted
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import CONSOLE, one_line, show, show_json
from lifesent.workspace.imports.removing import remove_import


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("which", metavar="IMPORT", help="its number or its file, as `lifesent imports` lists them")
    parser.add_argument("--from", dest="folder", type=Path, metavar="DIR", required=True, help="the workspace")
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    """Remove, and print how much."""
    gone = remove_import(arguments.folder, arguments.which, listener=CONSOLE)
    if arguments.json:
        show_json(gone)
        return
    undone = f", and undid its edits of {gone['restored']:,}" if gone["restored"] else ""
    own = f"the {counted(gone['removed'], 'review')} that only it held"
    show(one_line(f"Removed import {gone['import']}, {gone['file']}, with {own}{undone}."))
    show(f"{arguments.folder} now holds {counted(gone['reviews'], 'review')}.")
