"""The saved form of models, knowledge bases and checkpoints: a folder of JSON and arrays, never a pickle.

`<kind>.json` holds the format version and the state, in which each array is a reference into one `.npz` file.
That file is named for its checksum and written first, so replacing the JSON file switches the whole folder at once.
"""

import hashlib
import io
import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.errors import LifesentError
from lifesent.storage.atomic import PARTIAL_SUFFIX, atomic_path

FORMAT_VERSION = 1
State = dict[str, Any]
"""JSON values and NumPy arrays, nested in lists and in mappings with string keys. Mappings keep their order."""


def save_bundle(folder: Path, kind: str, state: State, *, compress: bool = False) -> None:
    """Replace the folder's contents atomically. Writers that may overlap must hold a lock."""
    arrays: dict[str, Any] = {}
    packed = _pack(state, arrays)
    buffer = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(buffer, allow_pickle=False, **arrays)
    content = {"arrays_sha256": _sha256(buffer.getbuffer()), "state": packed}
    document = {"format_version": FORMAT_VERSION, "sha256": _sha256(_encode(content)), **content}
    arrays_file = _arrays_file(folder, kind, content["arrays_sha256"])
    with atomic_path(arrays_file) as partial:
        partial.write_bytes(buffer.getbuffer())
    with atomic_path(folder / f"{kind}.json") as partial:
        partial.write_bytes(_encode(document))
    for leftover in (*folder.glob(f"{kind}-{'[0-9a-f]' * 16}.npz"), *folder.glob(f".*{PARTIAL_SUFFIX}")):
        if leftover != arrays_file:
            leftover.unlink(missing_ok=True)


def has_bundle(folder: Path, kind: str) -> bool:
    return (folder / f"{kind}.json").is_file()


def load_bundle(folder: Path, kind: str) -> State:
    """Read what `save_bundle` wrote, refusing a damaged or newer folder by name."""
    index = folder / f"{kind}.json"
    if not index.is_file():
        raise LifesentError(f"{folder} is not a saved {kind}: it has no {index.name}. Check the path.")
    while True:
        encoded = index.read_bytes()
        try:
            return _read(folder, kind, json.loads(encoded))
        except LifesentError:
            raise
        except (FileNotFoundError, KeyError, TypeError, ValueError, RecursionError, zipfile.BadZipFile) as error:
            # A writer may have switched the folder between the two reads.
            if index.read_bytes() == encoded:
                raise LifesentError(
                    f"The {kind} in {folder} is damaged ({error}). Restore it from a copy, or build it again."
                ) from None


def _read(folder: Path, kind: str, document: Any) -> State:
    if document["format_version"] > FORMAT_VERSION:
        raise LifesentError(
            f"The {kind} in {folder} has format version {document['format_version']}, and this lifesent reads up to "
            f"{FORMAT_VERSION}. Upgrade lifesent."
        )
    content = {"arrays_sha256": document["arrays_sha256"], "state": document["state"]}
    if _sha256(_encode(content)) != document["sha256"]:
        raise ValueError(f"{kind}.json does not match its checksum")
    arrays_file = _arrays_file(folder, kind, content["arrays_sha256"])
    raw = arrays_file.read_bytes()
    if _sha256(raw) != content["arrays_sha256"]:
        raise ValueError(f"{arrays_file.name} does not match its checksum")
    with np.load(io.BytesIO(raw), allow_pickle=False) as arrays:
        return _unpack(content["state"], arrays)


def _pack(value: Any, arrays: dict[str, Any]) -> Any:
    if isinstance(value, np.ndarray):
        name = f"a{len(arrays)}"
        arrays[name] = value
        return {"$array": name}
    if isinstance(value, dict):
        # Keys can be users' words or domain names, so one that starts like a reference gets a second "$".
        return {("$" + key if key.startswith("$") else key): _pack(item, arrays) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [item if type(item) is str else _pack(item, arrays) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _unpack(value: Any, arrays: Any) -> Any:
    if isinstance(value, dict):
        if "$array" in value:
            return arrays[value["$array"]]
        return {key.removeprefix("$"): _unpack(item, arrays) for key, item in value.items()}
    if isinstance(value, list):
        return [item if type(item) is str else _unpack(item, arrays) for item in value]
    return value


def _arrays_file(folder: Path, kind: str, sha256: str) -> Path:
    return folder / f"{kind}-{int(sha256[:16], 16):016x}.npz"


def _encode(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


def _sha256(data: bytes | memoryview) -> str:
    return hashlib.sha256(data).hexdigest()
