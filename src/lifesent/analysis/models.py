"""Model folders as the command and the estimator use them: the packaged one, a user's, or one from the pipeline."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from lifesent.analysis.additions import (
    LINEAR,
    PACKAGED,
    Accurate,
    cascade_of,
    with_classes,
    with_encoder,
    without_encoder,
)
from lifesent.analysis.listener import SILENT, Listener
from lifesent.corpus.review import DEFAULT_DOMAIN, domain_name
from lifesent.errors import LifesentError
from lifesent.methods.abilities import Learns
from lifesent.methods.contract import Method
from lifesent.methods.lifelong_linear.linear_settings import EVERYDAY_READING
from lifesent.methods.table import create, restore
from lifesent.storage.bundle import check_replaceable, has_bundle, load_bundle, save_bundle
from lifesent.storage.lock import locked


class Saved(NamedTuple):
    """All that a model's folder holds."""

    model: Method[Any]
    labels: tuple[Any, ...]
    """What the estimator calls each of the model's classes."""
    encoder_came_with_lessons: bool = False
    """Whether `learn` added the encoder, which then goes when its lessons are forgotten."""
    indexes: Mapping[Path, bytes | None] = {}
    """The `index_of` each folder that the model was read from or written to, as it was then."""

    def varied(self, accurate: Accurate = False, classes: int | None = None) -> "Saved":
        """This model with an encoder, or with another number of classes. The two share what they can."""
        model = with_encoder(with_classes(self.model, classes), accurate)
        labels = self.labels if len(model.classes) == len(self.labels) else model.classes
        return self._replace(model=model, labels=labels)

    def for_a_lesson(self, accurate: Accurate) -> "Saved":
        """This model with any encoder that a lesson asks for."""
        if accurate and not cascade_of(self.model):
            return self.varied(accurate)._replace(encoder_came_with_lessons=True)
        return self.varied(accurate)

    def without_idle_encoder(self) -> "Saved":
        """This model without an encoder that came with lessons, once it has forgotten them all."""
        if self.encoder_came_with_lessons and (plain := without_encoder(self.model)):
            return self._replace(model=plain, encoder_came_with_lessons=False)
        return self

    def is_behind(self, folder: Path) -> bool:
        """Whether another model has been saved in the folder since this one was read from it or written to it."""
        now = index_of(folder)
        return now is not None and any(self.indexes.get(name, now) != now for name in _names_of(folder))

    def save(self, folder: Path) -> Mapping[Path, bytes | None]:
        """Write the model, and give its new `indexes`. The caller must hold the lock that `changing` takes."""
        marks = {"labels": self.labels, "encoder_came_with_lessons": self.encoder_came_with_lessons}
        save_bundle(folder, "model", self.model.export() | marks)
        return {**self.indexes, **_indexes(folder)}


def index_of(folder: Path) -> bytes | None:
    """The folder's model.json. It holds the model's checksum, so it changes whenever anyone saves another."""
    return (folder / "model.json").read_bytes() if has_bundle(folder, "model") else None


def _indexes(folder: Path) -> dict[Path, bytes | None]:
    return dict.fromkeys(_names_of(folder), index_of(folder))


def _names_of(folder: Path) -> set[Path]:
    """Both, since a link can come to lead to another folder, as a workspace's does with each lesson."""
    return {folder.absolute(), Path(os.path.realpath(folder))}


def folder_of(name: str | Path) -> Path:
    """The folder at this path. "packaged" names the packaged model, unless there is a folder of that name."""
    return PACKAGED / LINEAR if name == "packaged" and not os.path.lexists(name) else Path(name)


def open_model(name: str | Path | None = None, accurate: Accurate = False, classes: int | None = None) -> Saved:
    """The model in the `folder_of` this name, or the packaged one."""
    folder = folder_of(name) if name else PACKAGED / LINEAR
    _refuse_run_folder(folder)
    # Before the model, so that a save between the two reads is not missed.
    indexes = _indexes(folder)
    state = load_bundle(folder, "model")
    model = restore(state)
    # The pipeline saves neither of these keys.
    labels, came_with_lessons = state.get("labels", model.classes), state.get("encoder_came_with_lessons", False)
    return Saved(model, tuple(labels), came_with_lessons, indexes).varied(accurate, classes)


def empty_model(
    settings: dict[str, Any] | None = None, accurate: Accurate = False, classes: int | None = None
) -> Saved:
    """A model that can learn, and knows nothing yet. `settings` are those of the linear model."""
    model = create("lifelong-linear", EVERYDAY_READING | (settings or {}))
    if classes == 3:
        empty: Any = create("three-classes")
        model = empty.with_parts(model, deepcopy(model))
    return Saved(with_encoder(with_classes(model, classes), accurate, trained=False), model.classes)


def learner(model: Method[Any]) -> Learns:
    """The model, if it can go on learning. Any other is refused."""
    if not isinstance(model, Learns):
        raise LifesentError(
            f"This is a {model.method_name()} model, which cannot learn, list or forget domains. Only lifelong-linear "
            "and lifelong-encoder can: start one in a new folder, or train this one again with the pipeline."
        )
    return model


def domain_for(model: Method[Any], written: str) -> str:
    """A domain's name as this model spells it. Old models kept names as typed, so those are found too."""
    name = domain_name(written)
    if name != written and isinstance(model, Learns) and model.has_domain(written):
        return written
    return name or DEFAULT_DOMAIN


@contextmanager
def changing(folder: Path, listener: Listener = SILENT) -> Iterator[None]:
    """Hold the lock of a folder that a model may be saved in."""
    check_writable(folder)
    with locked(folder, lambda: listener.tell(f"Waiting for another command to finish with {folder}.")):
        yield


def check_writable(folder: Path) -> None:
    """Stop unless the folder is new, empty or a model of the user's own."""
    if Path(os.path.realpath(folder)).is_relative_to(PACKAGED):
        raise LifesentError(
            "The packaged model cannot be changed. Name a new folder, which will start as a copy of it."
        )
    if not os.path.lexists(folder):
        return
    if has_bundle(folder, "model"):
        # Other programs use that name too.
        with (folder / "model.json").open("rb") as index:
            is_ours = b'"format_version"' in index.read(100)
    else:
        _refuse_run_folder(folder)
        check_replaceable(folder, "model")
        # A first save that was killed leaves hidden files and arrays, but nothing else.
        leftovers = (".", "model-", "model.")
        is_ours = folder.is_dir() and all(entry.name.startswith(leftovers) for entry in folder.iterdir())
    if not is_ours:
        raise LifesentError(f"{folder} exists and is not a model, or is damaged. Name a model's folder, or a new one.")


def _refuse_run_folder(folder: Path) -> None:
    if has_bundle(folder, "model"):
        return
    patterns = ("*/model.json", "models/*/model.json", "*/models/*/model.json")
    if inside := sorted(index.parent for pattern in patterns for index in folder.glob(pattern)):
        choices = "".join(f"\n  {path}" for path in inside)
        raise LifesentError(f"{folder} is not a model, but holds {len(inside)}. Choose one:{choices}")
