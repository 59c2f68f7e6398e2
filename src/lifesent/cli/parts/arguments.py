"""The options that several verbs take, and what they open."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any, get_args, get_origin

from lifesent.analysis.additions import Accurate
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source
from lifesent.cli.parts.console import CONSOLE
from lifesent.cli.parts.flags import SwitchOnce, flag_of, placeholder
from lifesent.corpus import review
from lifesent.reading import ReadOptions
from lifesent.topics.teachers.chat import Llm


def add_file(parser: ArgumentParser, metavar: str = "FILE", meaning: str = "a file or folder of reviews") -> None:
    """Add the input file, and a flag for each field of `ReadOptions`."""
    parser.usage = f"%(prog)s {metavar} [options]"
    parser.add_argument("file", metavar=metavar, help=f"{meaning}, - for standard input, or `example` to try it out")
    group = parser.add_argument_group("reading the input", "All of these are detected. Give one to overrule that.")
    for name, field in ReadOptions.model_fields.items():
        kind, *other_kinds = get_args(field.annotation)
        how: dict[str, Any] = {"metavar": placeholder(name), "help": field.description}
        if kind is bool:
            how = {"action": SwitchOnce, "help": field.description}
        elif choices := get_args(kind):
            how |= {"choices": choices, "help": f"{field.description}: {', '.join(choices)}"}
        else:
            how["type"] = kind
        if any(get_origin(other) is list for other in other_kinds):
            how["action"] = "append"
        group.add_argument(flag_of(name), **how)


def add_model(parser: ArgumentParser) -> None:
    """Add --model, for a verb that does not change the model."""
    parser.add_argument("--model", metavar="DIR", help="a model's folder (default: the packaged model)")
    add_accurate(parser)


def add_accurate(parser: ArgumentParser) -> None:
    """Add the flags that turn the encoder on."""
    parser.add_argument(
        "--accurate",
        action="store_true",
        help="add an encoder, for doubtful reviews and other languages: slower, and downloaded on first use",
    )
    parser.add_argument("--encode-all", action="store_true", help="as --accurate, with the encoder on every review")


def add_classes(parser: ArgumentParser) -> None:
    """Add --classes, which says whether there is a neutral class."""
    parser.add_argument(
        "--classes",
        type=int,
        choices=(2, 3),
        help="3 adds neutral, for three stars or mixed (default: the model's, or 2)",
    )


def add_domain(parser: ArgumentParser) -> None:
    """Add --domain, which gives one domain to all the rows."""
    parser.add_argument(
        "--domain", type=domain_name, metavar="NAME", help="the domain of all the reviews, in place of a domain column"
    )


def add_scoring(parser: ArgumentParser) -> None:
    """Add the flags from which `scorer` is built."""
    add_model(parser)
    add_classes(parser)
    add_domain(parser)
    parser.add_argument(
        "--threshold",
        type=probability,
        metavar="P",
        help="call a review positive from this p_positive up: higher finds more complaints, with more false alarms",
    )


def add_llm(parser: ArgumentParser) -> None:
    """Add the flags that have a chat model teach the topics."""
    group = parser.add_argument_group("a chat model as the teacher", "OPENAI_BASE_URL and OPENAI_API_KEY say where.")
    group.add_argument("--llm", metavar="MODEL", help="send it a scrubbed sample of clauses, to name and label topics")
    group.add_argument("--llm-language", metavar="NAME", help="of the topics' names (default: the reviews')")
    group.add_argument("--llm-context", type=count, metavar="N", help="its context, in tokens (default: 4096)")


def add_json(parser: ArgumentParser) -> None:
    """Add --json, which prints JSON in place of tables."""
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def source(arguments: Namespace) -> Source:
    """The reviews that the flags of `add_file` name."""
    if getattr(arguments, "domain", None) and arguments.domain_column:
        CONSOLE.warn("`--domain` names the domain of every row, so `--domain-column` is not used.")
    return Source(arguments.file, {name: getattr(arguments, name) for name in ReadOptions.model_fields})


def accurate(arguments: Namespace) -> Accurate:
    """How much the encoder should read, by the flags of `add_accurate`."""
    return "all" if arguments.encode_all else arguments.accurate


def model_choice(arguments: Namespace) -> ModelChoice:
    """What the options of `add_scoring` ask for, but for the domain."""
    return ModelChoice(arguments.model, accurate(arguments), arguments.classes, arguments.threshold)


def scorer(arguments: Namespace) -> Scorer:
    """What the options of `add_scoring` name."""
    return model_choice(arguments).scorer(arguments.domain, CONSOLE)


def llm(arguments: Namespace) -> Llm:
    """What the options of `add_llm` ask for."""
    return Llm(arguments.llm, arguments.llm_language, arguments.llm_context)


def domain_name(text: str) -> str:
    """Parse a name that is not blank."""
    if name := review.domain_name(text):
        return name
    raise ArgumentTypeError("a domain needs a name")


def column_and_value(text: str) -> tuple[str, str]:
    """Parse COLUMN=VALUE."""
    column, has_value, value = text.partition("=")
    if not (has_value and column.strip()):
        raise ArgumentTypeError(f"{text!r} is not COLUMN=VALUE, as in country=NZ")
    return column.strip(), value


def probability(text: str) -> float:
    """Parse a number from 0 to 1."""
    if 0 <= (value := float(text)) <= 1:
        return value
    raise ArgumentTypeError(f"{text} is not a probability from 0 to 1")


def count(text: str) -> int:
    """Parse a whole number from 1 up."""
    if (value := int(text)) > 0:
        return value
    raise ArgumentTypeError(f"{text} is not a number from 1 up")
