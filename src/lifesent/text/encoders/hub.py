"""An encoder's published files: in a folder, in the mirror, or from the Hugging Face hub."""

import logging
import os
from pathlib import Path

from lifesent.errors import LifesentError
from lifesent.storage.checksums import hash_path
from lifesent.storage.scratch import NO_ROOM
from lifesent.text.encoders.revisions import PINS

CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
"""Weights come from safetensors only, as the other formats are pickles."""
_BUSY = (408, 429, 500, 502, 503, 504)

logger = logging.getLogger(__name__)


def local_folder(name: str) -> Path | None:
    """The folder that the name is, or that LIFESENT_MIRROR holds for it."""
    mirror = os.environ.get("LIFESENT_MIRROR")
    folders = [Path(name).expanduser(), *([Path(mirror, "encoders", name)] if mirror else [])]
    folder = next(filter(Path.is_dir, folders), None)
    if folder and (missing := [file for file in FILES if not (folder / file).is_file()]):
        raise LifesentError(f"{folder} is not an encoder's folder: it has no {missing[0]}. Add {', '.join(FILES)}.")
    return folder


def switch_off_telemetry() -> None:
    """Call it before any use of the hub, also through `transformers`. Its client would describe this machine."""
    # For the client's compiled downloader.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import constants

    # The client itself reads that variable once, and the caller's program may have imported it already.
    constants.HF_HUB_DISABLE_TELEMETRY = True


def download(name: str, files: tuple[str, ...] = FILES, *, afresh: bool = False) -> Path:
    """The hub's files for `owner/name` or `owner/name@revision`. Once they are cached, this needs no network.

    `afresh` replaces the cached ones. Deleting their folder would not, as it may only link to Xet's shared store.
    """
    switch_off_telemetry()
    from huggingface_hub import constants, try_to_load_from_cache

    repository, _, asked = name.partition("@")
    pin = PINS.get(name)
    revision = pin.revision if pin else asked or None
    try:
        paths = [try_to_load_from_cache(repository, file, revision=revision) for file in files]
        if afresh or not all(isinstance(path, str) for path in paths):
            paths = [*_transfer(repository, revision, files, afresh)]
    # The hub's client raises its HTTP library's own errors, and which library that is depends on its version.
    except Exception as error:
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
        remedy = "Check the name and the network, and run again."
        if getattr(error, "errno", None) in NO_ROOM:
            remedy = f"Free some space in {constants.HF_HUB_CACHE}, or name another folder in HF_HOME."
        raise LifesentError(f"Cannot download the encoder {name}: {reason}. {remedy} {_by_hand(name, files)}") from None
    folder = Path(str(paths[0])).parent
    if not pin or hash_path(folder / WEIGHTS) == pin.weights_sha256:
        return folder
    if not afresh:
        return download(name, files, afresh=True)
    raise LifesentError(
        f"The download of the encoder {name} is cut off or altered. Check any proxy and HF_ENDPOINT, and run again. "
        + _by_hand(name, files)
    )


def _by_hand(name: str, files: tuple[str, ...]) -> str:
    return f"Or save its {', '.join(files)} under encoders/{name} in a folder, and set LIFESENT_MIRROR to that folder."


def _transfer(repository: str, revision: str | None, files: tuple[str, ...], afresh: bool) -> list[str]:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    size = _size(repository, revision, files)
    why = "Its files were damaged." if afresh else "This is done once."
    # A warning, since only those are shown unless a program asks for more.
    logger.warning("Downloading the encoder %s from Hugging Face%s. %s", repository, size, why)
    paths = []
    for file in files:
        if afresh and isinstance(link := try_to_load_from_cache(repository, file, revision=revision), str):
            # Even a forced download keeps this link, which may lead to a copy that came under another ETag.
            Path(link).unlink()
        paths.append(str(hf_hub_download(repository, file, revision=revision, force_download=afresh)))
    return paths


def _size(repository: str, revision: str | None, files: tuple[str, ...]) -> str:
    """Such as " (134 MB)". Unlike the download, these calls never retry, so a lack of network shows at once."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    try:
        size = sum(get_hf_file_metadata(hf_hub_url(repository, file, revision=revision)).size or 0 for file in files)
    except HfHubHTTPError as error:
        if error.response.status_code not in _BUSY:
            raise
        # The download itself waits for a busy hub.
        return ""
    return f" ({size / 1e6:.0f} MB)"
