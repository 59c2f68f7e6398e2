"""Teaching a model new labels, and making it forget a domain: in memory, and in its folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lifesent.analysis.additions import Accurate, cascade_of
from lifesent.analysis.examples import Example, Examples
from lifesent.analysis.label_check import LabelCheck, try_labels, without_rows
from lifesent.analysis.labelled import Labelled
from lifesent.analysis.listener import SILENT, Listener, counted
from lifesent.analysis.models import (
    Saved,
    changing,
    check_writable,
    domain_for,
    empty_model,
    index_of,
    learner,
    open_model,
)
from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source
from lifesent.corpus.review import DEFAULT_DOMAIN
from lifesent.errors import LifesentError, Message
from lifesent.methods.abilities import Learns
from lifesent.methods.contract import Method
from lifesent.reading import listing
from lifesent.storage.bundle import has_bundle

_QUICKLY_ENCODED = 2000


@dataclass(frozen=True)
class Outcome:
    """What became of a file's labels."""

    updated: bool
    refused: bool
    new: int
    corrected: int
    repeated: int
    set_aside: int
    """Of the rows in those three counts, how many are recorded but count for nothing."""
    skipped: dict[str, int]
    labelled_by: dict[str, int]
    domains: list[str]
    trial: LabelCheck

    def to_json(self) -> dict[str, Any]:
        """The outcome as one mapping."""
        values = asdict(self)
        trial = values.pop("trial")
        trial["gain_interval"] = trial["gain_interval"] and list(trial["gain_interval"])
        return values | trial


def teach(
    model: Method[Any],
    source: Source,
    domain: str | None = None,
    *,
    force: bool = False,
    titles: bool | None = None,
    listener: Listener = SILENT,
) -> Outcome:
    """Check the labels, and learn them unless they hurt. `titles` changes whether the model reads titles."""
    with _reading(model, source, domain, titles, listener) as (examples, labelled):
        return _check_and_learn(model, examples, labelled, force, titles, listener)


def learn_examples(model: Method[Any], examples: Examples, listener: Listener = SILENT) -> int:
    """Learn, without a check, whatever the model lacks. Gives the number of these reviews that are set aside."""
    learning = learner(model)
    due = examples.distinct[examples.standing(learning).due]
    for rows in listener.progress(examples.cut_into_lessons(due), "Learning", "batches"):
        if made_permanent := learning.learn(*examples.lesson(rows)).made_permanent:
            listener.warn(f"to bound the model's size, {listing(made_permanent)} can no longer be forgotten.")
    if set_aside := int(examples.standing(learning).set_aside.sum()):
        found = (
            f"{counted(set_aside, 'review')} set aside, since labels that are nearly all of one class would tilt "
            "every answer that way. To use them, learn them again together with more of the other class."
        )
        remedy = "If they are a shortlist, give {domain}, and they set that domain's base rate."
        listener.warn(Message(found, remedy if DEFAULT_DOMAIN in examples.names else "", code="set_aside"))
    return set_aside


def teach_folder(
    folder: Path,
    source: Source,
    domain: str | None = None,
    *,
    from_scratch: bool = False,
    accurate: Accurate = False,
    classes: int | None = None,
    force: bool = False,
    titles: bool | None = None,
    listener: Listener = SILENT,
) -> Outcome:
    """`teach` the model in a folder, and save it. A new folder starts as the packaged model, or empty."""
    check_writable(folder)
    # The lock is taken after reading, so that a slow pipe keeps nobody waiting and a bad file makes no folder.
    index = index_of(folder)
    saved = _starting_point(folder, from_scratch, accurate, classes)
    with _reading(saved.model, source, domain, titles, listener) as (examples, labelled), changing(folder, listener):
        if index_of(folder) != index:
            saved = _starting_point(folder, from_scratch, accurate, classes)
        if not has_bundle(folder, "model"):
            listener.tell(f"Starting a new model from {'scratch' if from_scratch else 'the packaged English one'}.")
        elif from_scratch:
            listener.tell(f"{folder} was started from scratch before, so this adds to it.")
        outcome = _check_and_learn(saved.model, examples, labelled, force, titles, listener)
        if outcome.updated:
            saved.save(folder)
    return outcome


def forget(model: Method[Any], domain: str) -> int:
    """Remove what `teach` has added to a domain. Gives the number of reviews removed."""
    learning, name = learner(model), domain_for(model, domain)
    removed = sum(one.removable for one in learning.domains() if one.name == name)
    learning.forget(name)
    return removed


def forget_in_folder(folder: Path, domain: str, listener: Listener = SILENT) -> int:
    """Make the model in a folder `forget`, and save it."""
    check_writable(folder)
    if not has_bundle(folder, "model"):
        # This names the fault before the lock would make the folder.
        open_model(folder)
    with changing(folder, listener):
        saved = open_model(folder)
        removed = forget(saved.model, domain)
        restored = saved.without_idle_encoder()
        restored.save(folder)
    if restored is not saved:
        remedy = "{accurate} adds it again."
        found = f"No domain that the encoder learned is left, so {folder} no longer uses it."
        listener.tell(Message(found, remedy, code="encoder_removed", accurate=True))
    return removed


@contextmanager
def _reading(
    model: Method[Any], source: Source, domain: str | None, titles: bool | None, listener: Listener
) -> Iterator[tuple[Examples, Labelled]]:
    learner(model)
    domain_of = Scorer(model, domain).domain_of
    titles = model.reads_titles if titles is None else titles
    with source.open("required", listener, titles=titles) as file:
        labelled = Labelled(file, model.classes, listener)
        records = listener.progress(labelled, "Reading")
        examples = Examples(Example(one.text, model.classes.index(one.status), domain_of(one)) for one in records)
    with examples:
        if not len(examples.distinct):
            raise LifesentError(
                f"{file.name} has no labelled review with words in it.", "Check {text_column}.", code="no_words"
            )
        if examples.conflicting:
            listener.warn(f"a text has both labels in {counted(examples.conflicting, 'case')}. The later row counts.")
        labelled.skipped["empty"] += examples.wordless
        yield examples, labelled


def _check_and_learn(
    model: Method[Any], examples: Examples, labelled: Labelled, force: bool, titles: bool | None, listener: Listener
) -> Outcome:
    learning = learner(model)
    standing = examples.standing(learning)
    if cascade_of(model) and standing.due.sum() > _QUICKLY_ENCODED:
        listener.tell(f"The encoder has to read all {standing.due.sum():,} reviews, which can take minutes.")
    unaware = without_rows(model, examples, examples.distinct[standing.due & ~standing.new])
    trial = try_labels(Scorer(unaware, listener=listener), examples, examples.distinct[standing.due])
    refused = trial.verdict == "hurt" and not force
    updated = (bool(standing.due.any()) or titles not in (None, model.reads_titles)) and not refused
    if updated and titles is not None:
        model.reads_titles = titles
    set_aside = 0 if refused else learn_examples(model, examples, listener)
    if updated and _lacks_a_class(learning):
        listener.warn("the model has seen one class only. It needs both positive and negative reviews to be of use.")

    new, corrected = int(standing.new.sum()), int(standing.corrected.sum())
    return Outcome(
        updated=updated,
        refused=refused,
        new=new,
        corrected=corrected,
        repeated=examples.repeated + len(examples.distinct) - new - corrected,
        set_aside=set_aside,
        skipped=dict(labelled.skipped),
        labelled_by=dict(labelled.labelled_by),
        domains=examples.names,
        trial=trial,
    )


def _lacks_a_class(model: Learns) -> bool:
    domains = model.domains()
    return not any(domain.negative for domain in domains) or not any(domain.positive for domain in domains)


def _starting_point(folder: Path, from_scratch: bool, accurate: Accurate, classes: int | None) -> Saved:
    if not has_bundle(folder, "model"):
        if from_scratch:
            return empty_model(None, accurate, classes)
        return open_model(None, classes=classes).for_a_lesson(accurate)
    saved = open_model(folder)
    if classes and classes < len(saved.model.classes):
        raise LifesentError(
            f"{folder} has three classes, and would lose one.", "Leave out {classes}.", code="fixed_classes"
        )
    model = learner(saved.model)
    if from_scratch and len(model.domains()) > len(model.taught_domains()):
        raise LifesentError(
            f"{folder} already holds a model.", "For {from_scratch}, name a new folder.", code="model_exists"
        )
    return saved.varied(classes=classes).for_a_lesson(accurate)
