"""Teach the model in DIR the labels or ratings in FILE. A new DIR starts as a copy of the packaged model.

Rows that the domain already has change nothing, and a corrected label replaces the old one.
If cross-validation finds that the labels hurt, the model stays as it was and the exit status is 3.
With --accurate the encoder's heads learn too, and DIR uses them until all that they learned is forgotten.
With --classes 3 neutral reviews are learned too, and from then on DIR has three classes.

examples:
  lifesent learn labels.csv --model my-model --domain blenders
  lifesent learn export.xlsx --model my-model --domain-column category
  lifesent learn avis.csv --model french --accurate
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lifesent.analysis.listener import tallied
from lifesent.analysis.teaching import Outcome, teach_folder
from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import CONSOLE, show, show_json
from lifesent.cli.parts.flags import SwitchOnce
from lifesent.reading import listing

REFUSED = 3
_HEADLINES = {"helped": "The labels helped.", "hurt": "The labels hurt.", "too few to tell": "Too few labels to tell."}


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser)
    parser.usage = "%(prog)s FILE --model DIR [options]"
    parser.add_argument("--model", type=Path, metavar="DIR", required=True, help="the folder to update, or to make")
    shared.add_domain(parser)
    shared.add_accurate(parser)
    shared.add_classes(parser)
    parser.add_argument("--from-scratch", action="store_true", help="start a new DIR empty, as for another language")
    parser.add_argument("--force", action="store_true", help="learn the labels even if they seem to hurt")
    parser.add_argument(
        "--titles", action=SwitchOnce, help="whether the model reads titles from now on (default: as it did)"
    )
    shared.add_json(parser)


def run(arguments: Namespace) -> int:
    """Teach, and print what became of the labels."""
    outcome = teach_folder(
        arguments.model,
        shared.source(arguments),
        arguments.domain,
        from_scratch=arguments.from_scratch,
        accurate=shared.accurate(arguments),
        classes=arguments.classes,
        force=arguments.force,
        titles=arguments.titles,
        listener=CONSOLE,
    )
    if arguments.json:
        show_json(outcome.to_json())
    else:
        _show(outcome, arguments.model)
    return REFUSED if outcome.refused else 0


def _show(outcome: Outcome, folder: Path) -> None:
    found = tallied({"new": outcome.new, "corrected": outcome.corrected, "repeated": outcome.repeated})
    skipped = tallied(outcome.skipped)
    show(f"Reviews of {listing(outcome.domains)}: {found}." + (f" Skipped: {skipped}." if skipped else ""))
    if outcome.new or outcome.trial.reviews:
        show(f"{_HEADLINES[outcome.trial.verdict]} {outcome.trial.reason}")
    if outcome.updated:
        show(f"Saved {folder}.")
    elif outcome.refused:
        show(f"{folder} is unchanged. If you trust the labels, add `--force`.")
    else:
        show(f"{folder} is unchanged. There was nothing new.")
