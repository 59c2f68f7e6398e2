"""How the command spells an option, and a parser that never drops a flag that is given twice, as argparse does."""

import shlex
from argparse import Action, ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any

from lifesent.errors import Option

_PLACEHOLDERS = {"label": "VALUE", "separator": "CHARACTER", "scale": "WORST-BEST", "key": "KEY", "mb": "N"}
_PLACEHOLDERS |= {"on": "DATE"}
_PLACEHOLDERS |= dict.fromkeys(("column", "sheet", "encoding", "format", "domain"), "NAME")


def flag_of(name: str) -> str:
    """The flag for a Python keyword."""
    return "-o" if name == "output" else f"--{name.replace('_', '-')}"


def placeholder(name: str) -> str:
    """What stands for an option's value, by the last word of its name. Empty if the flag is clear without one."""
    return _PLACEHOLDERS.get(name.rpartition("_")[2], "")


def as_flag(option: Option) -> str:
    """Such as `--scale 1-10`, `--sheet NAME` or `--no-header`."""
    if option.choices == (True, False):
        return " or ".join(as_flag(Option(option.name, choice)) for choice in option.choices)
    if isinstance(option.value, bool):
        return f"`{flag_of(option.name if option.value else f'no_{option.name}')}`"
    value = placeholder(option.name) if option.value is None else shlex.quote(str(option.value))
    return f"`{flag_of(option.name)} {value}`" if value else f"`{flag_of(option.name)}`"


class Parser(ArgumentParser):
    """An argument parser that refuses two different values for one flag."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, StoreOnce)


class StoreOnce(Action):
    """Stores a value. Saying the same thing twice is harmless, and allowed."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, value: Any, flag: str | None = None) -> None:
        given = vars(namespace).setdefault("_given", {})
        if given.setdefault(self.dest, value) != value:
            parser.error(f"{'/'.join(self.option_strings)} is given twice, with different values. Give it once.")
        setattr(namespace, self.dest, value)


class SwitchOnce(StoreOnce, BooleanOptionalAction):
    """A pair such as --header and --no-header."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, value: Any, flag: str | None = None) -> None:
        super().__call__(parser, namespace, not str(flag).startswith("--no-"), flag)
