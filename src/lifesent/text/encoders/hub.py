"""An encoder's published files: in a folder, in the mirror, or from the Hugging Face hub."""

import logging
import os
from pathlib import Path

from lifesent.errors import LifesentError
from lifesent.storage.checksums import hash_path
from lifesent.text.encoders.revisions import PINS

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
"""Weights come from safetensors only, as the other formats are pickles."""

logger = logging.getLogger(__name__)


def local_folder(name: str) -> Path | None:
    """The folder that the name is, or that LIFESENT_MIRROR holds for it."""
    mirror = os.environ.get("LIFESENT_MIRROR")
    folders = [Path(name).expanduser(), *([Path(mirror, "encoders", name)] if mirror else [])]
    folder = next(filter(Path.is_dir, folders), None)
    if folder and (missing := [file for file in FILES if not (folder / file).is_file()]):
        raise LifesentError(f"{folder} is not an encoder's folder: it has no {missing[0]}. Add {', '.join(FILES)}.")
    return folder


def download(name: str, files: tuple[str, ...] = FILES) -> Path:
    """The hub's files for `owner/name` or `owner/name@revision`. Once they are cached, this needs no network."""
    from huggingface_hub import try_to_load_from_cache

    repository, _, asked = name.partition("@")
    pin = PINS.get(name)
    revision = pin.revision if pin else asked or None
    try:
        paths = [try_to_load_from_cache(repository, file, revision=revision) for file in files]
        if not all(isinstance(path, str) for path in paths):
            paths = [*_transfer(repository, revision, files)]
    # The hub's client raises its HTTP library's own errors, and which library that is depends on its version.
    except Exception as error:
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
        raise LifesentError(
            f"Cannot download the encoder {name}: {reason}. Check the name and the network, and run again. Or save its "
            f"{', '.join(files)} under encoders/{name} in a folder, and set LIFESENT_MIRROR to that folder."
        ) from None
    folder = Path(str(paths[0])).parent
    if pin and hash_path(folder / WEIGHTS) != pin.weights_sha256:
        raise LifesentError(
            f"The download of the encoder {name} is cut off or altered. Delete {folder.parents[1]}, and run again."
        )
    return folder


def _transfer(repository: str, revision: str | None, files: tuple[str, ...]) -> list[str]:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    size = sum(get_hf_file_metadata(hf_hub_url(repository, file, revision=revision)).size or 0 for file in files)
    # A warning, since only those are shown unless a program asks for more.
    logger.warning("Downloading the encoder %s from Hugging Face (%.0f MB). This is done once.", repository, size / 1e6)
    return [str(hf_hub_download(repository, file, revision=revision)) for file in files]
