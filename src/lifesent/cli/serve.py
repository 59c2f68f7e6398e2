"""Open a workspace in the browser, to add exports, explore the report, edit topics and teach the model.

It also answers programs, under /v1. Without DIR it uses lifesent-workspace, which is made when something is stored.
A model that is named here becomes the workspace's, as with `lifesent add`.

examples:
  lifesent serve my-reviews
  lifesent serve --model my-model --port 9000 --no-browser
"""

import errno
import os
import socket
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import CONSOLE, tell
from lifesent.errors import LifesentError, require_extra
from lifesent.workspace.database import check_usable
from lifesent.workspace.stored_lessons import create_workspace, use_model
from lifesent.workspace.uploads import discard_unfinished_uploads

USUAL_FOLDER, USUAL_PORT = Path("lifesent-workspace"), 8765


def add_arguments(parser: ArgumentParser) -> None:
    """This verb's options."""
    parser.usage = "%(prog)s [DIR] [options]"
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="the workspace, which may be new")
    parser.add_argument(
        "--port", type=_port, default=USUAL_PORT, metavar="N", help=f"0 takes any free one (default: {USUAL_PORT})"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="ADDRESS", help="any but this machine's own needs LIFESENT_TOKEN"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    shared.add_model(parser)
    shared.add_classes(parser)
    parser.set_defaults(threshold=None)


def run(arguments: Namespace) -> None:
    """Serve until Ctrl+C."""
    require_extra("app", "fastapi", "uvicorn")
    from lifesent.web import serving
    from lifesent.web.service import Service

    folder, choice = arguments.folder or USUAL_FOLDER, shared.model_choice(arguments).from_anywhere()
    token = serving.token_for(arguments.host)
    check_usable(folder)
    try:
        listening = serving.listen(arguments.host, arguments.port)
    except OSError as error:
        raise _cannot_listen(error, arguments) from None
    with listening, suppress(KeyboardInterrupt):
        use_model(folder, choice, CONSOLE)
        service = Service(folder, choice)
        if arguments.folder:
            create_workspace(folder, choice)
        discard_unfinished_uploads(folder)
        address = serving.address_of(listening)

        def when_ready() -> None:
            tell(f"Serving {folder} at {address} (Ctrl+C stops it)")
            if not arguments.no_browser:
                # Some browsers keep their caller waiting until they are closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        serving.serve(service, listening, token, when_ready)


def _cannot_listen(error: OSError, arguments: Namespace) -> LifesentError:
    if error.errno == errno.EADDRINUSE:
        return LifesentError(f"port {arguments.port} is in use. Give another with `--port N`, or `--port 0` for any.")
    reason = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
    return LifesentError(f"cannot listen on {arguments.host}:{arguments.port} ({reason}). Check `--host` and `--port`.")


def _port(text: str) -> int:
    if text.isdecimal() and int(text) < 2**16:
        return int(text)
    raise ArgumentTypeError(f"{text} is not a port from 0 to 65535")
