"""Choose the verb, and turn whatever a user can fix into one message."""

import errno
import sys
from argparse import RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import lifesent
from lifesent.cli.parts import process
from lifesent.cli.parts.console import CONSOLE, tell
from lifesent.cli.parts.flags import Parser
from lifesent.errors import LifesentError

VERBS = {
    "report": "say how many are unhappy, about what, and whether it is getting worse",
    "serve": "open a workspace in the browser, and answer other programs",
    "add": "add an export to a workspace, which keeps reviews from month to month",
    "imports": "list the exports in a workspace",
    "remove": "take an export out of a workspace, text and all",
    "topics": "have any chat window name the topics, by copying a prompt and its reply",
    "inspect": "show how a file is read, and count its reviews",
    "predict": "label each review as positive or negative",
    "explain": "show the words behind a decision, and what complaints are about",
    "learn": "teach a model your own labels",
    "evaluate": "score a model against your labels or ratings",
    "domains": "list what a model has learned",
    "forget": "remove a domain that you added",
}
EXAMPLES = """examples:
  lifesent report reviews.csv -o report.html
  lifesent serve my-reviews
  lifesent add june.csv --to my-reviews
  lifesent predict reviews.csv -o labelled.xlsx
  lifesent explain "Not bad at all."
  lifesent learn labels.csv --model my-model --domain blenders

`lifesent VERB --help` gives a verb's options."""
FAILED, INTERRUPTED, PIPE_CLOSED = 1, 130, 141
_LEFT_WHOLE = "Models, workspaces and `-o` files are left whole."


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    if argv is None:
        process.tune()
    process.replace_closed_streams()
    try:
        with process.unwinding_on_signals():
            status = _run(list(sys.argv[1:] if argv is None else argv))
            sys.stdout.flush()
        return status
    except SystemExit:
        # After --help or wrong usage.
        process.abandon_output()
        raise
    except BrokenPipeError:
        status = PIPE_CLOSED
    except KeyboardInterrupt:
        status = _stop("interrupted.", INTERRUPTED)
    except process.Terminated as stop:
        status = _stop(f"terminated. {_LEFT_WHOLE}", stop.status)
    except LifesentError as error:
        status = _stop(CONSOLE.word(error.message))
    except OSError as error:
        status = _stop(f"{_in_words(error)}. {_LEFT_WHOLE}")
    except MemoryError:
        status = _stop(f"there is not enough memory. {_LEFT_WHOLE}")
    process.abandon_output()
    return status


def _run(argv: list[str]) -> int:
    parser = Parser(
        prog="lifesent",
        description="Report on reviews, label them, see why, and teach new product categories from a few labels.",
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


def _in_words(error: OSError) -> str:
    if error.filename:
        return f"{error.filename}: {error.strerror}"
    return "standard output is closed" if error.errno == errno.EBADF else str(error.strerror or error)
