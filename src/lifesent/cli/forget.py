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

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import counted, show, show_json, tell
from lifesent.saved import check_writable, learner, open_model
from lifesent.storage.bundle import has_bundle
from lifesent.storage.lock import locked


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", type=shared.domain_name, metavar="NAME", help="as `lifesent domains` lists it")
    parser.add_argument("--model", type=Path, metavar="DIR", required=True, help="the model's folder")
    shared.add_json(parser)


def run(arguments: Namespace) -> None:
    folder, name = arguments.model, arguments.name
    check_writable(folder)
    if not has_bundle(folder, "model"):
        # This names the fault before the lock would make the folder.
        open_model(folder)
    with locked(folder, lambda: tell(f"Waiting for another command to finish with {folder}.")):
        saved = open_model(folder)
        model = learner(saved.model)
        removed = sum(domain.removable for domain in model.domains() if domain.name == name)
        model.forget(name)
        saved.save(folder)
    if arguments.json:
        show_json({"domain": name, "removed": removed})
    else:
        show(f"Removed {counted(removed, 'review')} of {name!r} from {folder}.")
