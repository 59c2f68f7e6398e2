"""Remove a domain that you added with `lifesent learn`.

All that its reviews added is taken out: counts, evidence for weights, and the rows' fingerprints.
If nothing was learned after it, the model predicts exactly as it did before. Whatever was learned
later was fitted with this domain's help, and keeps that trace. To be rid of that too, learn the
other files into a new folder.

example:
  lifesent forget blenders --model my-model
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lifesent.analysis.listener import counted
from lifesent.analysis.teaching import forget_in_folder
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import CONSOLE, show, show_json


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", type=shared.domain_name, metavar="NAME", help="as `lifesent domains` lists it")
    parser.add_argument("--model", type=Path, metavar="DIR", required=True, help="the model's folder")
    parser.add_argument("--accurate", action="store_true", help="not needed: a model's encoder forgets with it")
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    """Forget, and print how much."""
    removed = forget_in_folder(arguments.model, arguments.name, CONSOLE)
    if arguments.json:
        show_json({"domain": arguments.name, "removed": removed})
    else:
        show(f"Removed {counted(removed, 'review')} of {arguments.name!r} from {arguments.model}.")
