"""Open a workspace in the browser, to add exports, explore the report, edit topics and teach the model.

It also answers programs, under /v1. Without DIR it uses lifesent-workspace, which is made when something is stored.
The address that it prints carries a token, which is new at each start unless LIFESENT_TOKEN fixes one.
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
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lifesent.cli.parts import arguments as shared
from lifesent.cli.parts.console import CONSOLE, tell
from lifesent.errors import LifesentError, require_extra
from lifesent.storage.atomic import PRIVATE_FILE
from lifesent.storage.scratch import using_temporary_folder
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
    shared.add_llm(parser)
    parser.set_defaults(threshold=None)


def run(arguments: Namespace) -> None:
    """Serve until Ctrl+C."""
    require_extra("app", "fastapi", "uvicorn")
    from lifesent.web.app import serve
    from lifesent.web.guard import TOKEN_VARIABLE, Guard
    from lifesent.web.service import Service

    folder, choice = arguments.folder or USUAL_FOLDER, shared.model_choice(arguments).from_anywhere()
    guard = Guard(arguments.host)
    check_usable(folder)
    with _listen(arguments.host, arguments.port) as listening, ExitStack() as stack, suppress(KeyboardInterrupt):
        use_model(folder, choice, CONSOLE)
        service = Service(folder, choice, shared.llm(arguments))
        if arguments.folder:
            create_workspace(folder, choice)
        discard_unfinished_uploads(folder)
        address = _address_of(listening)

        def when_ready() -> None:
            if guard.is_fixed:
                # That token outlives this run, and what is printed may be kept in a log.
                tell(f"Serving {folder} at {address} (the password is {TOKEN_VARIABLE}; Ctrl+C stops it)")
            else:
                tell(f"Serving {folder} at {address}?token={guard.token} (Ctrl+C stops it)")
            if service.llm_host:
                tell(f"Adding an export sends a scrubbed sample of its clauses to {service.llm_host}.")
            if not arguments.no_browser:
                opened = address if guard.is_fixed else _page_leading_to(f"{address}?token={guard.token}", stack)
                # Some browsers keep their caller waiting until they are closed.
                threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()

        serve(service, guard, listening, when_ready)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"port {port} is in use. Give another with `--port N`, or `--port 0` for any."
        else:
            reason = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
            problem = f"cannot listen on {host}:{port} ({reason}). Check `--host` and `--port`."
        raise LifesentError(problem) from None
    # Connections inherit this. Without it, each answer's body waits some 40 ms for its header to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listening


def _address_of(listening: socket.socket) -> str:
    """What a browser on this machine opens."""
    host, port, *_ = listening.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _page_leading_to(address: str, stack: ExitStack) -> str:
    """A private file that lasts as long as `stack`. Other users of a machine can read the browser's arguments."""
    with using_temporary_folder():
        page = Path(stack.enter_context(TemporaryDirectory(prefix="lifesent-")), "open.html")
        page.touch(PRIVATE_FILE)
        page.write_text(f'<!DOCTYPE html><meta http-equiv="refresh" content="0; url={address}">', encoding="ascii")
    return page.as_uri()


def _port(text: str) -> int:
    if text.isdecimal() and int(text) < 2**16:
        return int(text)
    raise ArgumentTypeError(f"{text} is not a port from 0 to 65535")
