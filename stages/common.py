"""What every stage does around its own work."""

import logging
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from lifesent.errors import LifesentError
from stages.params import Params, load_params


def run_stage(work: Callable[[Params], None]) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("lifesent").setLevel(logging.INFO)
    try:
        work(load_params())
    except LifesentError as error:
        sys.exit(f"error: {error}")


def watch(kind: str, paths: Iterable[str | None]) -> None:
    """Link users' files into data/linked/<kind>, which the calling stage depends on.

    dvc.yaml cannot name a path that lies inside a chosen entry, and `dvc exp run` would commit one that it named.
    """
    folder = Path("data/linked") / kind
    files = [Path(path).expanduser() for path in paths if path]
    for file in files:
        if not file.exists():
            raise LifesentError(f"{file} does not exist. Correct the path in params.yaml; it starts at the project.")
    for link in folder.iterdir():
        if link.is_symlink():
            link.unlink()
    # The starter is a dependency in its own right, and its lock must hold in a fresh clone.
    sources = [file for file in files if not file.is_relative_to("data/starter")]
    members = [member for file in sources for member in (sorted(file.rglob("*")) if file.is_dir() else [file])]
    for number, member in enumerate(member for member in members if member.is_file()):
        (folder / str(number)).symlink_to(member.resolve())
