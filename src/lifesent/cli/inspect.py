"""Show how FILE is read, and count its reviews. The four statuses add up to records.

examples:
  lifesent inspect reviews.csv
  lifesent inspect export.xlsx --sheet 2024 --scale 1-10 --json
"""

from argparse import ArgumentParser, Namespace

from lifesent.analysis.labelled import inspect_reviews
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import CONSOLE, show, show_json, show_table
from lifesent.reading import COUNTS


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser)
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    """Print what was chosen, and the counts."""
    layout = inspect_reviews(shared.source(arguments), CONSOLE)
    if arguments.json:
        show_json(layout)
        return
    dialect = {name: repr(value) if name == "separator" else str(value) for name, value in layout["dialect"].items()}
    container = {name: layout[name] for name in ("format", "compression", "encoding") if layout[name]}
    roles = {name: layout[name] or "none" for name in layout if name.endswith("_column") or name == "scale"}
    if len(layout["text_columns"]) > 1:
        roles["read_together"] = ", ".join(layout["text_columns"])
    chosen = {**container, **dialect, "columns": ", ".join(layout["columns"]), **roles}
    show_table([(name.replace("_", " "), value) for name, value in chosen.items()])
    show()
    show_table([(name, layout[name]) for name in COUNTS])
