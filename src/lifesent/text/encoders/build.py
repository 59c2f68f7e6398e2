"""Published files to a folder that opens quickly, offline, and with ONNX Runtime and `tokenizers` alone."""

import json
import shutil
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.errors import LifesentError
from lifesent.storage.atomic import write_json
from lifesent.storage.cache import Memo, cache_root, filling
from lifesent.storage.checksums import hash_path, hash_value
from lifesent.storage.lock import locked
from lifesent.text.encoders import hub
from lifesent.text.encoders.adapters import Adapter
from lifesent.text.encoders.revisions import PINS

ABOUT, GRAPH, WORDS, PLACES = "about.json", "graph.onnx", "words.npy", "places.npy"
_CONTENTS = "contents.json"
_LAYOUT = 1
"""Raise it when what is built changes, so that users' caches are built again."""
_PLAIN_BERT = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute"}
_ROWS_AT_ONCE, _BYTES_AT_ONCE = 20_000, 1 << 18


class _DamagedSourceError(LifesentError):
    """A published file cannot be parsed."""


def built_folder(name: str, *, int8: bool = True, adapter: Adapter | None = None) -> Path:
    """The encoder in the cache. If several processes find it missing or damaged, one builds it and the others wait."""
    source = hub.local_folder(name)
    memo = Memo(cache_root() / "encoders")
    published = _checksums(source) if source else [name, PINS.get(name)]
    entry = memo.entry(_LAYOUT, int8, published, *_checksum_of_any(adapter))
    if _is_intact(entry):
        return entry
    try:
        with locked(memo.root):
            if not _is_intact(entry):
                # Nobody else is building, so a partial folder is what a killed process left.
                for leftover in [entry, *memo.root.glob(".partial-*")]:
                    shutil.rmtree(leftover, ignore_errors=True)
                _fill(entry, name, source, int8, adapter)
    except OSError as error:
        raise LifesentError(
            f"Cannot build the encoder {name} in {memo.root} ({error.strerror or error}). "
            "Make room there, or name another folder in LIFESENT_CACHE."
        ) from None
    return entry


def tokenizer_checksum(folder: Path) -> int:
    """Of a built encoder's tokeniser."""
    return json.loads((folder / _CONTENTS).read_bytes())[hub.TOKENIZER]


def _is_intact(folder: Path) -> bool:
    """Whether the files are as they were built. Damaged weights would open without complaint, and change answers."""
    try:
        return json.loads((folder / _CONTENTS).read_bytes()) == _contents(folder)
    except (OSError, ValueError):
        return False


def _contents(folder: Path) -> dict[str, int]:
    """Each file's CRC-32, which is quick enough to work out at every start."""
    contents = dict.fromkeys((ABOUT, GRAPH, WORDS, PLACES, hub.TOKENIZER), 0)
    for name in contents:
        with (folder / name).open("rb") as file:
            while chunk := file.read(_BYTES_AT_ONCE):
                contents[name] = zlib.crc32(chunk, contents[name])
    return contents


def _checksums(source: Path) -> dict[str, str]:
    return {file: hash_path(source / file) for file in hub.FILES}


def _checksum_of_any(adapter: Adapter | None) -> list[str]:
    """Nothing for a plain encoder, which so keeps the identity that saved models have recorded."""
    return [adapter.checksum] if adapter else []


def _fill(entry: Path, name: str, source: Path | None, int8: bool, adapter: Adapter | None) -> None:
    with filling(entry) as folder:
        try:
            _build(name, source or hub.download(name), folder, int8, adapter)
        except _DamagedSourceError:
            if source:
                raise
            _build(name, hub.download(name, afresh=True), folder, int8, adapter)
        write_json(folder / _CONTENTS, _contents(folder))


def _build(name: str, source: Path, folder: Path, int8: bool, adapter: Adapter | None) -> None:
    from safetensors import SafetensorError, safe_open

    checksums = _checksums(source)
    if adapter and adapter.weights_sha256 != checksums[hub.WEIGHTS]:
        raise LifesentError(f"The adapter was trained for another encoder than {name}. Name that one, or no adapter.")
    try:
        config = json.loads((source / hub.CONFIG).read_bytes())
        _require_plain_bert(name, config)
        json.loads((source / hub.TOKENIZER).read_bytes())
        with safe_open(source / hub.WEIGHTS, "numpy") as tensors:
            _write_weights(config, tensors, folder, int8, adapter)
    except (json.JSONDecodeError, UnicodeDecodeError, SafetensorError, KeyError, TypeError) as error:
        raise _DamagedSourceError(f"The encoder in {source} is damaged ({error}). Fetch its files again.") from None
    shutil.copyfile(source / hub.TOKENIZER, folder / hub.TOKENIZER)

    # By checksum, so that a copy in a folder reads as the hub's does.
    prefix = next((pin.prefix for pin in PINS.values() if pin.weights_sha256 == checksums[hub.WEIGHTS]), "")
    identity = hash_value([checksums[hub.WEIGHTS], checksums[hub.TOKENIZER], *_checksum_of_any(adapter)])
    write_json(folder / ABOUT, {"name": name, "identity": identity, "prefix": prefix})


def _require_plain_bert(name: str, config: dict[str, Any]) -> None:
    for key, wanted in _PLAIN_BERT.items():
        if config.get(key, wanted) != wanted:
            raise LifesentError(f"The encoder {name} has {key} {config[key]!r}. Choose a BERT with {wanted!r}.")


def _usual_name(name: str) -> str:
    """A model that was saved with a task's head has "bert." before its names. The first BERTs keep TensorFlow's."""
    return name.removeprefix("bert.").replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")


def _write_weights(config: dict[str, Any], tensors: Any, folder: Path, int8: bool, adapter: Adapter | None) -> None:
    from lifesent.text.encoders.graph import bert_graph

    names = {_usual_name(name): name for name in tensors.keys()}  # noqa: SIM118

    def weights(name: str) -> np.ndarray:
        published = tensors.get_tensor(names[name]).astype(np.float32)
        return adapter.merged(name, published) if adapter else published

    (folder / GRAPH).write_bytes(bert_graph(config, weights, int8=int8).SerializeToString())
    first_segment = weights("embeddings.token_type_embeddings.weight")[0]
    np.save(folder / PLACES, weights("embeddings.position_embeddings.weight") + first_segment)

    # The words are most of a multilingual encoder. Outside the graph, only those that are met take up memory.
    words = tensors.get_slice(names["embeddings.word_embeddings.weight"])
    count, width = words.get_shape()
    kind = np.dtype(np.float16 if int8 else np.float32)
    # Not through a memory map, with which a full disk is a bus error and not an exception.
    with (folder / WORDS).open("wb") as table:
        np.lib.format.write_array_header_1_0(
            table, {"descr": kind.str, "fortran_order": False, "shape": (count, width)}
        )
        for start in range(0, count, _ROWS_AT_ONCE):
            table.write(words[start : min(start + _ROWS_AT_ONCE, count)].astype(kind).tobytes())
