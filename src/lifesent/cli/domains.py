"""List a model's domains, oldest first, and how many of their reviews `lifesent forget` would remove.

examples:
  lifesent domains
  lifesent domains --model my-model --json
"""

from argparse import ArgumentParser, Namespace

from lifesent.analysis.models import learner, open_model
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import show_json, show_table
from lifesent.methods.abilities import Domain


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_model(parser)
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    """Print the list."""
    domains = learner(open_model(arguments.model, shared.accurate(arguments)).model).domains()
    if arguments.json:
        show_json({"domains": [domain._asdict() for domain in domains]})
    else:
        show_table([("domain", *Domain._fields[1:]), *domains])
