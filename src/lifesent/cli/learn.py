"""Teach the model in DIR the labels or ratings in FILE. A new DIR starts as a copy of the packaged model.

Rows that the domain already has change nothing, and a corrected label replaces the old one.
If cross-validation finds that the labels hurt, the model stays as it was and the exit status is 3.

examples:
  lifesent learn labels.csv --model my-model --domain blenders
  lifesent learn export.xlsx --model my-model --domain-column category
  lifesent learn avis.csv --model french --from-scratch
"""

import tempfile
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

import numpy as np

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import counted, progress, show, show_json, tell, warn
from lifesent.cli.parts.examples import Examples, skipped_in_words
from lifesent.cli.parts.trial import Trial, try_labels
from lifesent.corpus.readers.table import listing
from lifesent.errors import LifesentError
from lifesent.methods.linear.lifelong.ledger import UNSEEN
from lifesent.methods.linear.lifelong.method import LifelongLinear
from lifesent.methods.table import create
from lifesent.saved import PACKAGED, Saved, check_writable, learner, open_model
from lifesent.storage.bundle import has_bundle
from lifesent.storage.lock import locked

REFUSED = 3
_HEADLINES = {"helped": "The labels helped.", "hurt": "The labels hurt.", "too few to tell": "Too few labels to tell."}


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_file(parser)
    parser.usage = "%(prog)s FILE --model DIR [options]"
    parser.add_argument("--model", type=Path, metavar="DIR", required=True, help="the folder to update, or to make")
    shared.add_domain(parser)
    parser.add_argument("--from-scratch", action="store_true", help="start a new DIR empty, as for another language")
    parser.add_argument("--force", action="store_true", help="learn the labels even if they seem to hurt")
    shared.add_json(parser)


def run(arguments: Namespace) -> int:
    folder = arguments.model
    check_writable(folder)
    with shared.open_file(arguments, "required") as file, tempfile.TemporaryFile() as spool:
        examples = Examples(file, arguments.domain, spool)
        if not len(examples.distinct):
            raise LifesentError(f"{file.name} has no labelled review with words in it. Check `--text-column NAME`.")
        if examples.conflicting:
            warn(f"a text has both labels in {counted(examples.conflicting, 'case')}. The later row counts.")
        with locked(folder, lambda: tell(f"Waiting for another command to finish with {folder}.")):
            saved = _starting_point(folder, from_scratch=arguments.from_scratch)
            model = learner(saved.model)
            known = examples.known_labels(model)
            new = examples.distinct[known == UNSEEN]
            changed = examples.distinct[known != examples.labels[examples.distinct]]
            trial = try_labels(model, examples, new)
            refused = trial.verdict == "hurt" and not arguments.force
            if updated := bool(len(changed)) and not refused:
                for name, rows in progress(examples.lessons(changed), "Learning", "batches"):
                    _report_permanent(model.learn(examples.texts(rows), examples.labels[rows], name).made_permanent)
                saved.save(folder)
                _report_missing_class(model)

    repeated = examples.repeated + len(examples.distinct) - len(changed)
    counts = {"new": len(new), "corrected": len(changed) - len(new), "repeated": repeated}
    if arguments.json:
        rows_read = {**counts, "skipped": examples.skipped, "domains": examples.names}
        show_json({"updated": updated, **rows_read, **asdict(trial)})
    else:
        _show(examples, counts, trial)
        unchanged = "If you trust the labels, add `--force`." if refused else "There was nothing new."
        show(f"Saved {folder}." if updated else f"{folder} is unchanged. {unchanged}")
    return REFUSED if refused else 0


def _starting_point(folder: Path, *, from_scratch: bool) -> Saved:
    if not has_bundle(folder, "model"):
        tell(f"Starting a new model from {'scratch' if from_scratch else 'the packaged English one'}.")
        return Saved(create("lifelong-linear")) if from_scratch else open_model(PACKAGED)
    saved = open_model(folder)
    if from_scratch:
        model = learner(saved.model)
        if model.reviews_.keys() - model.ledgers_.keys():
            raise LifesentError(f"{folder} already holds a model. For `--from-scratch`, name a new folder.")
        tell(f"{folder} was started from scratch before, so this adds to it.")
    return saved


def _report_permanent(domains: tuple[str, ...]) -> None:
    if domains:
        warn(f"to bound the model's size, {listing(domains)} can no longer be forgotten.")


def _report_missing_class(model: LifelongLinear) -> None:
    if not np.sum(list(model.reviews_.values()), axis=0).all():
        warn("the model has seen one class only. It needs both positive and negative reviews to be of use.")


def _show(examples: Examples, counts: dict[str, int], trial: Trial) -> None:
    skipped = f" Skipped: {skipped_in_words(examples.skipped)}." if examples.skipped.total() else ""
    found = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
    show(f"Reviews of {listing(examples.names)}: {found}.{skipped}")
    if counts["new"]:
        show(f"{_HEADLINES[trial.verdict]} {trial.reason}")
