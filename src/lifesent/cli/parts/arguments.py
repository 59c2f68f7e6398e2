"""The options that several verbs take, and what they open."""

import unicodedata
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from lifesent.cli.parts.console import warn
from lifesent.corpus.readers.reviews import LabelUse, ReadOptions, ReviewFile, open_reviews
from lifesent.errors import LifesentError

_METAVARS = {"column": "NAME", "label": "VALUE", "separator": "CHARACTER", "scale": "LOW-HIGH", "mb": "N"}


def add_file(parser: ArgumentParser, metavar: str = "FILE", meaning: str = "a file or folder of reviews") -> None:
    """The input, with a flag for each of `ReadOptions`."""
    parser.usage = f"%(prog)s {metavar} [options]"
    parser.add_argument("file", metavar=metavar, help=f"{meaning}, or - for standard input")
    group = parser.add_argument_group("reading the input", "All of these are detected. Give one to overrule that.")
    for name, field in ReadOptions.model_fields.items():
        kind = get_args(field.annotation)[0]
        how: dict[str, Any] = {"metavar": _METAVARS.get(name.rpartition("_")[2], "NAME"), "help": field.description}
        if kind is bool:
            how = {"action": BooleanOptionalAction, "help": field.description}
        elif choices := get_args(kind):
            how |= {"choices": choices, "help": f"{field.description}: {', '.join(choices)}"}
        else:
            how["type"] = kind
        group.add_argument(_flag(name), **how)


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, metavar="DIR", help="a model's folder (default: the packaged model)")


def add_domain(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--domain", type=domain_name, metavar="NAME", help="the domain of all the reviews, in place of a domain column"
    )


def add_scoring(parser: ArgumentParser) -> None:
    """What `Scorer.chosen` reads."""
    add_model(parser)
    add_domain(parser)
    parser.add_argument(
        "--threshold",
        type=probability,
        metavar="P",
        help="call a review positive from this p_positive up: higher finds more complaints, with more false alarms",
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def open_file(arguments: Namespace, labels: LabelUse) -> ReviewFile:
    try:
        options = ReadOptions(**{name: getattr(arguments, name) for name in ReadOptions.model_fields})
    except ValidationError as error:
        fault = error.errors()[0]
        raise LifesentError(f"{_flag(str(fault['loc'][0]))}: {fault['msg'].removeprefix('Value error, ')}") from None
    file = open_reviews(arguments.file, options, labels=labels)
    for warning in file.layout.warnings:
        warn(f"{file.name}: {warning}")
    if file.layout.label_column == "sentiment" and "p_positive" in file.columns and not options.label_column:
        warn(
            f"{file.name}: the labels in 'sentiment' look like a model's own. They are of use only if you checked them."
        )
    return file


def domain_name(text: str) -> str:
    """Spelt as the readers spell a domain column's cells."""
    if name := " ".join(unicodedata.normalize("NFC", text).split()):
        return name
    raise ArgumentTypeError("a domain needs a name")


def probability(text: str) -> float:
    if 0 <= (value := float(text)) <= 1:
        return value
    raise ArgumentTypeError(f"{text} is not a probability from 0 to 1")


def count(text: str) -> int:
    if (value := int(text)) > 0:
        return value
    raise ArgumentTypeError(f"{text} is not a number from 1 up")


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
