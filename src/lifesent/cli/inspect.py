"""Show how FILE is read, and count its reviews. The four statuses add up to records.

examples:
  lifesent inspect reviews.csv
  lifesent inspect export.xlsx --sheet 2024 --scale 1-10 --json
"""

from argparse import ArgumentParser, Namespace

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import show, show_json, show_table
from lifesent.corpus.readers.reviews import count_records


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser)
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    with shared.open_file(arguments, "optional") as file:
        counts = count_records(file)
    layout = file.layout.to_json()
    if arguments.json:
        show_json({**layout, "columns": file.columns, **counts})
        return
    dialect = {name: repr(value) if name == "separator" else str(value) for name, value in layout["dialect"].items()}
    container = {name: layout[name] for name in ("format", "compression", "encoding") if layout[name]}
    roles = {name: layout[name] or "none" for name in layout if name.endswith("_column") or name == "scale"}
    chosen = {**container, **dialect, "columns": ", ".join(file.columns), **roles}
    show_table([(name.replace("_", " "), value) for name, value in chosen.items()])
    show()
    show_table(list(counts.items()))
