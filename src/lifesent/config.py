"""Validated settings."""

from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from lifesent.errors import LifesentError, Option


class Config(BaseModel):
    """Immutable settings that refuse unknown keys and never coerce a string or a boolean into a number."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False, defer_build=True)


def _require_distinct(values: list[Any]) -> list[Any]:
    if len(set(values)) < len(values):
        raise ValueError("a value is repeated. List each once.")
    return values


ConfigT = TypeVar("ConfigT", bound=Config)
ItemT = TypeVar("ItemT")
Count = Annotated[int, Field(ge=1)]
Distinct = Annotated[list[ItemT], AfterValidator(_require_distinct)]


def parse(kind: type[ConfigT], values: Any, where: str) -> ConfigT:
    """Validate `values`. Each fault is named by its dotted key under `where`."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        raise LifesentError("\n".join(_describe(fault, kind, where) for fault in error.errors())) from None


def merge(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """`base` with `changes` laid over it, nested mappings key by key."""
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if nested else value
    return merged


def as_key(option: Option) -> str:
    """An option as params.yaml spells it, such as `scale: 1-10` or `header: false`."""
    value = str(option.value).lower() if isinstance(option.value, bool) else option.value
    return f"`{option.name}: {'...' if value is None else value}`"


def suggest(name: str, known: list[str]) -> str:
    """A remedy for a name that is not among `known`."""
    close = get_close_matches(name, known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known)}."


def _describe(fault: Any, kind: type[Config], where: str) -> str:
    key = ".".join(str(part) for part in (where, *fault["loc"]) if part != "")
    if fault["type"] == "extra_forbidden":
        top_level = len(fault["loc"]) == 1 and kind.model_fields
        remedy = suggest(str(fault["loc"][0]), list(kind.model_fields)) if top_level else "Check its spelling."
        return f"{key}: unknown key. {remedy}"
    if fault["type"] == "missing":
        return f"{key}: this key is required. Add it."
    if fault["type"] == "value_error":
        return f"{key}: {fault['ctx']['error']}".removeprefix(": ")
    return f"{key}: {fault['msg']}, but it is {fault['input']!r}."
