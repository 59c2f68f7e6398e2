"""Errors and warnings that say which option settles them, and leave its spelling to the front that shows them."""

from collections.abc import Callable
from importlib.util import find_spec
from string import Formatter
from typing import Any, NamedTuple, Self


class Option(NamedTuple):
    """An option that a remedy names, by its Python keyword. It has a value to try, or choices, or neither."""

    name: str
    value: Any = None
    choices: tuple[Any, ...] = ()


Spelling = Callable[[Option], str]


def as_keyword(option: Option) -> str:
    """Python's spelling, which a message has until a front asks for another."""
    value = f'"{option.value}"' if isinstance(option.value, str) else option.value
    return f"`{option.name}`" if value is None else f"`{option.name}={value}`"


class Message(str):
    """What was found, and a remedy with options in braces. A keyword gives an option's value, or a list its choices.

        Message("It has two sheets.", "Choose with {sheet}.", code="unclear_sheet", sheet=["May", "June"])

    `{scale:1-10}` spells one choice. Only `remedy` is a template, so users' text belongs in `problem`.
    `"prefix: " + message` is still a Message.
    """

    problem: str
    remedy: str
    code: str | None
    options: tuple[Option, ...]

    def __new__(cls, problem: str, remedy: str = "", *, code: str | None = None, **values: Any) -> Self:
        given = {name: values.get(name) for _, name, _, _ in Formatter().parse(remedy) if name}
        options = tuple(
            Option(name, choices=tuple(value)) if isinstance(value, list | tuple) else Option(name, value)
            for name, value in given.items()
        )
        message = super().__new__(cls, _sentences(problem, remedy, options, as_keyword))
        message.problem, message.remedy, message.code, message.options = problem, remedy, code, options
        return message

    def __radd__(self, prefix: str) -> "Message":
        values = {option.name: option.choices or option.value for option in self.options}
        return Message(prefix + self.problem, self.remedy, code=self.code, **values)


def worded(message: str, spelling: Spelling) -> str:
    """Any text, with the options of a `Message` as one front spells them."""
    if not isinstance(message, Message):
        return message
    return _sentences(message.problem, message.remedy, message.options, spelling)


def _sentences(problem: str, remedy: str, options: tuple[Option, ...], spelling: Spelling) -> str:
    by_name = {option.name: option for option in options}
    words = [f"{problem} " if problem and remedy else problem]
    for literal, name, value, _ in Formatter().parse(remedy):
        words += [literal, spelling(Option(name, value) if value else by_name[name]) if name else ""]
    return "".join(words)


class _Explained(Exception):
    """Takes a `Message`, or the arguments for one. `option` and `choices` are those of its first option."""

    def __init__(self, problem: object = "", remedy: str = "", **details: Any) -> None:
        self.message = problem if isinstance(problem, Message) else Message(str(problem), remedy, **details)
        self.code, self.options = self.message.code, self.message.options
        self.option = self.options[0].name if self.options else None
        self.choices = self.options[0].choices if self.options else ()
        super().__init__(str(self.message))


class LifesentError(_Explained, ValueError):
    """A fault that the user can fix. The message says what was found and what to do."""


class LifesentWarning(_Explained, UserWarning):
    """A reason to doubt a result."""


def require_extra(extra: str, *modules: str) -> None:
    """Stop with the install command unless all `modules`, which come with `extra`, can be imported."""
    for module in modules:
        if find_spec(module) is None:
            raise LifesentError(
                f'This needs {module}, which is not installed. In a clone of lifesent, run: pip install ".[{extra}]"'
            )
