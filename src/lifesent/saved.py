"""Model folders as the command and the estimator use them: the packaged one, a user's, or one from the pipeline."""

from pathlib import Path
from typing import Any, NamedTuple

from lifesent.errors import LifesentError
from lifesent.methods.contract import Method
from lifesent.methods.linear.lifelong.method import LifelongLinear
from lifesent.methods.table import name_of, restore
from lifesent.storage.bundle import has_bundle, load_bundle, save_bundle

PACKAGED = Path(__file__).resolve().parent / "packaged"
DEFAULT_DOMAIN = "default"
"""The domain of reviews that are given none."""
LABEL_NAMES = ("negative", "positive")


class Saved(NamedTuple):
    model: Method[Any]
    labels: tuple[Any, ...] = LABEL_NAMES
    """What the estimator calls the negative and the positive class."""

    def save(self, folder: Path) -> None:
        """The caller holds the folder's lock."""
        save_bundle(folder, "model", {**self.model.export(), "labels": self.labels})


def open_model(folder: Path) -> Saved:
    _refuse_run_folder(folder)
    state = load_bundle(folder, "model")
    return Saved(restore(state), tuple(state.get("labels", LABEL_NAMES)))


def learner(model: Method[Any]) -> LifelongLinear:
    """The model, if it is one that goes on learning."""
    if not isinstance(model, LifelongLinear):
        raise LifesentError(
            f"This is a {name_of(type(model))} model, which cannot learn, list or forget domains. Only lifelong-linear "
            "can: start one in a new folder, or train this one again with the pipeline."
        )
    return model


def check_writable(folder: Path) -> None:
    """Stop unless the folder is new, empty or a model of the user's own."""
    if folder.resolve() == PACKAGED:
        raise LifesentError(
            "The packaged model cannot be changed. Name a new folder, which will start as a copy of it."
        )
    if not folder.exists() or has_bundle(folder, "model"):
        return
    _refuse_run_folder(folder)
    # A first save that was killed leaves hidden files and arrays, but nothing else.
    if not folder.is_dir() or any(not entry.name.startswith((".", "model-", "model.")) for entry in folder.iterdir()):
        raise LifesentError(f"{folder} exists and is not a model. Name a model's folder, or a new one.")


def _refuse_run_folder(folder: Path) -> None:
    if has_bundle(folder, "model"):
        return
    patterns = ("*/model.json", "models/*/model.json", "*/models/*/model.json")
    if inside := sorted(index.parent for pattern in patterns for index in folder.glob(pattern)):
        choices = "".join(f"\n  {path}" for path in inside)
        raise LifesentError(f"{folder} is not a model, but holds {len(inside)}. Choose one:{choices}")
