"""The saved form of models, knowledge bases and checkpoints: a folder of JSON and arrays, never a pickle.

`<kind>.json` holds the format version and the state, in which each array is a reference into one `.npz` file.
That file is named for its checksum and written first, so replacing the JSON file switches the whole folder at once.
"""

import glob
import hashlib
import io
import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.errors import LifesentError
from lifesent.storage.atomic import PARTIAL_SUFFIX, atomic_path
from lifesent.storage.model_migration import migrate_model

MODEL_FORMAT = 2
"""The other kinds are at version 1."""
State = dict[str, Any]
"""JSON values and NumPy arrays, nested in lists and in mappings with string keys. Mappings keep their order."""


def save_bundle(folder: Path, kind: str, state: State, *, compress: bool = False) -> None:
    """Replace the folder's contents atomically. Writers that may overlap must hold a lock."""
    arrays: dict[str, Any] = {}
    packed = _pack(state, arrays)
    buffer = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(buffer, allow_pickle=False, **arrays)
    content = {"arrays_sha256": _sha256(buffer.getbuffer()), "state": packed}
    document = {"format_version": _format_version(kind), "sha256": _sha256(_encode(content)), **content}
    index, arrays_file = folder / f"{kind}.json", _arrays_file(folder, kind, content["arrays_sha256"])
    check_replaceable(folder, kind)
    earlier_arrays = _arrays_files(folder, kind)
    try:
        # The unfinished index is written first. It shows that arrays without an index come from a killed save.
        with atomic_path(index) as partial_index:
            partial_index.write_bytes(_encode(document))
            with atomic_path(arrays_file, like=earlier_arrays[0] if earlier_arrays else None) as partial_arrays:
                partial_arrays.write_bytes(buffer.getbuffer())
    except BaseException:
        switched = index.is_file() and index.read_bytes() == _encode(document)
        if not switched and arrays_file not in earlier_arrays:
            arrays_file.unlink(missing_ok=True)
        raise
    for leftover in (*earlier_arrays, *_partial_files(folder)):
        if leftover != arrays_file:
            leftover.unlink(missing_ok=True)


def state_checksum(state: State) -> str:
    """Equal for equal states, whether or not they have been saved."""
    arrays: dict[str, Any] = {}
    digest = hashlib.sha256(_encode(_pack(state, arrays)))
    for array in arrays.values():
        digest.update(array.tobytes())
    return digest.hexdigest()


def check_replaceable(folder: Path, kind: str) -> None:
    """Stop if saving here would delete arrays that have only lost their index."""
    # In the order in which a first save makes them, so that one that is under way is not mistaken for a loss.
    if _arrays_files(folder, kind) and not _partial_files(folder) and not has_bundle(folder, kind):
        raise LifesentError(
            f"{folder} holds the arrays of a {kind}, but no {kind}.json. Restore that file, or name a new folder."
        )


def has_bundle(folder: Path, kind: str) -> bool:
    """Whether the folder has the index of a bundle of this kind."""
    return (folder / f"{kind}.json").is_file()


def is_bundle_file(path: Path) -> bool:
    """Whether this is the index or the arrays of a saved model, knowledge base or the like."""
    if path.suffix == ".json":
        return bool(_arrays_files(path.parent, path.stem))
    return path in _arrays_files(path.parent, path.stem.rpartition("-")[0])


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
    if document["format_version"] > _format_version(kind):
        raise LifesentError(
            f"The {kind} in {folder} has format version {document['format_version']}, and this lifesent reads up to "
            f"{_format_version(kind)}. Upgrade lifesent."
        )
    content = {"arrays_sha256": document["arrays_sha256"], "state": document["state"]}
    if _sha256(_encode(content)) != document["sha256"]:
        raise ValueError(f"{kind}.json does not match its checksum")
    arrays_file = _arrays_file(folder, kind, content["arrays_sha256"])
    raw = arrays_file.read_bytes()
    if _sha256(raw) != content["arrays_sha256"]:
        raise ValueError(f"{arrays_file.name} does not match its checksum")
    with np.load(io.BytesIO(raw), allow_pickle=False) as arrays:
        state = _unpack(content["state"], arrays)
    if kind == "model" and document["format_version"] < MODEL_FORMAT:
        migrate_model(state)
    return state


def _format_version(kind: str) -> int:
    return MODEL_FORMAT if kind == "model" else 1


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


def _arrays_files(folder: Path, kind: str) -> list[Path]:
    return sorted(folder.glob(f"{glob.escape(kind)}-{'[0-9a-f]' * 16}.npz"))


def _partial_files(folder: Path) -> list[Path]:
    return list(folder.glob(f".*{PARTIAL_SUFFIX}"))


def _encode(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


def _sha256(data: bytes | memoryview) -> str:
    return hashlib.sha256(data).hexdigest()
