"""List the exports that have been added to a workspace.

example:
  lifesent imports my-reviews
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import show_json, show_table
from lifesent.workspace.imports.stored import list_imports


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the workspace")
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    """Print them, the oldest first."""
    imports = list_imports(arguments.folder)
    if arguments.json:
        show_json({"imports": imports})
        return
    headings = {"import": "import", "file": "file", "rows": "rows", "first_date": "from", "last_date": "to"}
    rows = ([*(one[key] for key in headings), one["added_at"][:10], _tags(one["tags"])] for one in imports)
    show_table([[*headings.values(), "added", "tags"], *rows])


def _tags(tags: dict[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in tags.items())
