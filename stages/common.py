"""What every stage does around its own work."""

import argparse
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path

from lifesent.config import ConfigT, as_key
from lifesent.errors import LifesentError, worded
from stages.params import Params, load_params

logger = logging.getLogger("lifesent")


def run_stage(work: Callable[..., None], *positional: str, nargs: str | None = None) -> None:
    """Call `work` with the parameters, and then the command's arguments that `positional` names."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--params", type=Path, default=Path("params.yaml"))
    for name in positional:
        parser.add_argument(name, nargs=nargs)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logger.setLevel(logging.INFO)
    try:
        work(load_params(arguments.params), *(getattr(arguments, name) for name in positional))
    except LifesentError as error:
        sys.exit(f"error: {worded(error.message, as_key)}")


def located(settings: ConfigT, key: str = "path") -> ConfigT:
    """The settings, with the user's file that `key` names as this stage can open it."""
    path = getattr(settings, key)
    return settings.model_copy(update={key: _find(path)}) if path else settings


def _find(path: str) -> str:
    """`dvc exp run --temp` and `--queue` work in a copy without ignored files, so those are read in the project."""
    here = Path(path).expanduser()
    for file in (here, Path(os.environ.get("DVC_ROOT", "."), here)):
        if file.exists():
            return str(file)
    raise LifesentError(f"{path} does not exist. Correct the path in params.yaml; it starts at the project.")


def watch(params: Params, kind: str) -> None:
    """Link users' files into a folder that the calling stage depends on.

    dvc.yaml cannot name a path that lies inside a chosen entry, and `dvc exp run` would commit one that it named.
    """
    # The starter is a dependency in its own right, and its lock must hold in a fresh clone.
    paths = [path for path in params.user_files[kind] if not Path(path).is_relative_to("data/starter")]
    files = [Path(_find(path)) for path in paths]
    folder = params.folders.links / kind
    if not folder.is_dir():
        for file in files:
            logger.warning("DVC will not notice edits to %s, as the experiment's overlay does not name it.", file)
        return
    for link in folder.iterdir():
        if link.is_symlink():
            link.unlink()
    members = [member for file in files for member in (sorted(file.rglob("*")) if file.is_dir() else [file])]
    for number, member in enumerate(member for member in members if member.is_file()):
        (folder / str(number)).symlink_to(member.resolve())
