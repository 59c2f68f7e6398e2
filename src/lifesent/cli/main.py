"""Choose the verb, and turn whatever a user can mend into one message."""

import atexit
import gc
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import lifesent
from lifesent.cli.parts.console import tell
from lifesent.errors import LifesentError

VERBS = {
    "inspect": "show how a file is read, and count its reviews",
    "predict": "label each review as positive or negative",
    "explain": "show the words behind a decision, and what complaints are about",
    "learn": "teach a model your own labels",
    "evaluate": "score a model against your labels or ratings",
    "domains": "list what a model has learned",
    "forget": "remove a domain that you added",
}
EXAMPLES = """examples:
  lifesent predict reviews.csv -o labelled.xlsx
  lifesent explain "Not bad at all."
  lifesent learn labels.csv --model my-model --domain blenders

`lifesent VERB --help` gives a verb's options."""
FAILED, INTERRUPTED, PIPE_CLOSED = 1, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        _tune_process()
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        status = PIPE_CLOSED
    except KeyboardInterrupt:
        status = _stop("interrupted.", INTERRUPTED)
    except LifesentError as error:
        status = _stop(str(error))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        status = _stop(f"{where}{error.strerror or error}. Models and `-o` files are left whole.")
    except MemoryError:
        status = _stop("there is not enough memory. Models and `-o` files are left whole.")
    _abandon_output()
    return status


def _tune_process() -> None:
    """Each of these saves about a tenth of a short run."""
    # Looking for plugins reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # The linear model has no large matrix product, so further threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python would search all objects for garbage as it exits.
    atexit.register(gc.freeze)


def _run(argv: list[str]) -> int:
    parser = ArgumentParser(
        prog="lifesent",
        description="Label reviews, see why, and teach new product categories from a few labels.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    verbs = parser.add_subparsers(title="verbs", metavar="VERB")
    for name, summary in VERBS.items():
        verb = verbs.add_parser(name, help=summary, formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False)
        # Only the chosen verb is imported, which keeps the start quick.
        if argv[:1] == [name]:
            module = import_module(f"lifesent.cli.{name}")
            verb.description, _, verb.epilog = (module.__doc__ or "").partition("\n\n")
            module.add_arguments(verb)
            verb.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    if arguments.version:
        print(f"lifesent {lifesent.__version__}")
        return 0
    if "run" not in arguments:
        parser.print_help(sys.stderr)
        return 2
    return arguments.run(arguments) or 0


def _stop(message: str, status: int = FAILED) -> int:
    with suppress(OSError):
        tell(f"lifesent: {message}")
    return status


def _abandon_output() -> None:
    """Python flushes standard output as it exits, and would complain again of a closed pipe or a full disk."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
