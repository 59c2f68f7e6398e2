"""argparse keeps the last value of a flag that is given twice. This parser refuses to drop the first."""

from argparse import Action, ArgumentParser, BooleanOptionalAction, Namespace
from typing import Any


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
