"""What the package can add to a lifelong model: an encoder's heads, and a neutral class."""

from copy import copy
from functools import cache
from pathlib import Path
from typing import Any, Literal

from lifesent.errors import LifesentError
from lifesent.methods.abilities import Cascades, Learns, SplitsNeutral
from lifesent.methods.contract import Method
from lifesent.methods.table import create, load

PACKAGED = Path(__file__).resolve().parents[1] / "packaged"
"""The folder of all the packaged model's files."""
LINEAR, HEADS, NEUTRAL, NEUTRAL_HEADS = "linear", "encoder", "neutral", "neutral-encoder"
"""Models in it. Each but the first has an empty place for the one that it is added to."""
Accurate = bool | Literal["all"]
"""Whether to add the encoder: no, for the reviews that the linear model doubts, or for all."""


def cascade_of(model: Method[Any]) -> Any:
    """The model, or its positive-or-negative part, if that has an encoder. Otherwise None."""
    part = model.polarity_ if isinstance(model, SplitsNeutral) else model
    return part if isinstance(part, Cascades) else None


def with_encoder(model: Method[Any], accurate: Accurate, *, trained: bool = True) -> Method[Any]:
    """The model with the packaged encoder added, unless it has its own. The two share their linear model."""
    if accurate not in (False, True, "all"):
        raise LifesentError(f'accurate is {accurate!r}. Give True, False or "all".')
    if not accurate:
        return model
    from lifesent.text.encoders.frozen import require_runtime

    require_runtime()

    def stacked(part: Method[Any], folder: str) -> Method[Any]:
        heads = _packaged(folder)
        if not trained:
            heads = create("lifelong-encoder", heads.settings.model_dump())
        result = copy(part) if isinstance(part, Cascades) else heads.around(part)
        result.encodes_all = accurate == "all"
        return result

    if isinstance(model, SplitsNeutral):
        return model.with_parts(stacked(model.polarity_, HEADS), stacked(model.neutrality_, NEUTRAL_HEADS))
    return stacked(model, HEADS)


def without_encoder(model: Method[Any]) -> Method[Any] | None:
    """The model that `with_encoder` was given, or None if a head would lose what it has been taught."""
    parts: list[Any] = [model.polarity_, model.neutrality_] if isinstance(model, SplitsNeutral) else [model]
    if any(part.has_taught_heads() for part in parts):
        return None
    linear = [copy(part.linear_) for part in parts]
    for plain, part in zip(linear, parts, strict=True):
        plain.threshold_, plain.reads_titles = part.threshold_, part.reads_titles
    return model.with_parts(*linear) if isinstance(model, SplitsNeutral) else linear[0]


def with_classes(model: Method[Any], classes: int | None) -> Method[Any]:
    """The model with the packaged neutral class, or without its own. None leaves it as it is."""
    if classes not in (None, 2, 3):
        raise LifesentError(f"classes is {classes!r}. Give 2 or 3.")
    if classes in (None, len(model.classes)):
        return model
    if isinstance(model, SplitsNeutral):
        changed = copy(model.polarity_)
    elif isinstance(model, Learns):
        # Opened afresh, since its part may go on to learn.
        neutral: Any = load(PACKAGED / NEUTRAL)
        changed = with_encoder(neutral.with_parts(model, neutral.neutrality_), isinstance(model, Cascades))
    else:
        found = f"This is a {model.method_name()} model, which keeps its {len(model.classes)} classes."
        remedy = "Only lifelong-linear and lifelong-encoder have a choice: leave out {classes}."
        raise LifesentError(found, remedy, code="fixed_classes")
    changed.threshold_, changed.reads_titles = model.threshold_, model.reads_titles
    return changed


@cache
def _packaged(folder: str) -> Any:
    return load(PACKAGED / folder)
