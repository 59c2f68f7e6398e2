"""Texts to vectors, with an int8 BERT on ONNX Runtime."""

import gc
import json
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.compute.parallel import ComputeSettings
from lifesent.errors import LifesentError, require_extra
from lifesent.text.encoders import build, hub
from lifesent.text.encoders.adapters import Adapter
from lifesent.text.encoders.aspects import Passage, nearness
from lifesent.text.encoders.wording import detokenised, unstretched, with_emoji_named

MAX_TOKENS = 128
"""A longer review keeps its start and its end, where verdicts usually are."""
STEPS_IN_ONE = 1024
"""Vectors are whole numbers of these steps, so that sums of them and of their products are exact in any order."""
_CHARACTERS_PER_TOKEN = 16
"""More than any text needs. The middle of a very long one is cut before it is tokenised."""
_REMEMBERED = 4096
_REMEMBERED_STATES = 2048
_OPENING = threading.Lock()
_TOKENIZERS: dict[int, Any] = {}
"""By checksum. An encoder shares its own with its adapted twin, as a multilingual one takes 250 MB."""


def require_runtime() -> None:
    """Stop with the install command unless an encoder can be downloaded, built and run."""
    require_extra("accurate", "huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


def open_encoder(name: str, max_tokens: int = MAX_TOKENS, adapter: str | None = None) -> "FrozenEncoder":
    """Open an encoder by its name on the hub, or by its folder. It stays open until `close_encoders`."""
    with _OPENING:
        return _open(name, max_tokens, adapter)


def close_encoders() -> None:
    """Free their memory. One that is asked for again is opened again."""
    with _OPENING:
        if not _TOKENIZERS:
            return
        _open.cache_clear()
        _TOKENIZERS.clear()
    # An encoder and its remembered vectors refer to each other.
    gc.collect()


@cache
def _open(name: str, max_tokens: int, adapter: str | None) -> "FrozenEncoder":
    require_runtime()
    folder = build.built_folder(name, adapter=Adapter.named(adapter) if adapter else None)
    try:
        return FrozenEncoder(folder, max_tokens)
    # Neither ONNX Runtime nor `tokenizers` has a narrower class for a file that it cannot parse.
    except Exception as error:
        remedy = f"Check its {hub.TOKENIZER}, and that onnxruntime and tokenizers are up to date."
        raise LifesentError(f"Cannot open the encoder {name} ({error}). {remedy}") from None


class FrozenEncoder:
    """Turns texts into vectors. Each runs alone on one thread, so neither other texts nor cores affect it."""

    def __init__(self, folder: Path, max_tokens: int = MAX_TOKENS) -> None:
        # As it loads, ONNX Runtime would otherwise start to report on its use to Microsoft.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        # Builds that report through Windows's own tracing ignore that variable.
        onnxruntime.disable_telemetry_events()
        about = json.loads((folder / build.ABOUT).read_bytes())
        self.identity: str = about["identity"]
        """A checksum of the publisher's weights and tokeniser, and of any adapter."""
        self._prefix = about["prefix"]
        self._words, self._places = np.load(folder / build.WORDS, mmap_mode="r"), np.load(folder / build.PLACES)
        self.width: int = self._words.shape[1]
        self.max_tokens = min(max_tokens, len(self._places))
        self._tokenizer = _tokenizer_in(folder)

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Higher levels fuse each skip connection with its normalisation, and that kernel is three times as slow.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        self._session = onnxruntime.InferenceSession(folder / build.GRAPH, options, ["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name
        # Checking new labels reads each of them six times.
        self._remembered = lru_cache(_REMEMBERED)(self._mean_state)
        # A sentence is read once for all its aspects.
        self._remembered_states = lru_cache(_REMEMBERED_STATES)(self.states)

    def encode(self, texts: Sequence[Passage], threads: int | None = None) -> np.ndarray:
        """The mean of each text's last layer, in steps: shape (n, width), int16. By default it takes every core."""
        threads = min(threads or ComputeSettings().cores, len(texts))
        if threads > 1:
            with ThreadPoolExecutor(threads) as pool:
                vectors = list(pool.map(self._vector, texts))
        else:
            vectors = list(map(self._vector, texts))
        return np.array(vectors, dtype=np.int16).reshape(len(texts), self.width)

    def token_ids(self, text: str) -> tuple[int, ...]:
        """The ids of those of a text's tokens that the encoder reads."""
        half = self.max_tokens // 2
        if len(text) > 2 * (kept := half * _CHARACTERS_PER_TOKEN):
            text = f"{text[:kept]} {text[-kept:]}"
        ids = self._tokenizer.encode(self._prefix + self._reworded(text)).ids or [0]
        return tuple(ids if len(ids) <= self.max_tokens else ids[:half] + ids[-half:])

    def weighted_ids(self, passage: Passage) -> tuple[tuple[int, ...], tuple[float, ...]]:
        """Its `token_ids`, and their weights in the mean. There are no weights where all count equally."""
        if isinstance(passage, str):
            return self.token_ids(passage), ()
        ids = self.token_ids(passage.text)
        name = self._tokenizer.encode(self._reworded(passage.name), add_special_tokens=False).ids
        return ids, nearness(ids, tuple(name), passage.reach)

    def states(self, ids: Sequence[int]) -> np.ndarray:
        """The last layer, shape (tokens, width)."""
        embeddings = _rows_of(self._words, ids) + self._places[: len(ids)]
        return self._session.run(None, {self._input: embeddings[np.newaxis]})[0][0]

    def _reworded(self, text: str) -> str:
        return unstretched(with_emoji_named(detokenised(text)), lambda word: len(self._tokenizer.encode(word)))

    def _vector(self, passage: Passage) -> np.ndarray:
        ids, weights = self.weighted_ids(passage)
        if not weights:
            return self._remembered(ids)
        return _in_steps(np.average(self._remembered_states(ids), axis=0, weights=weights))

    def _mean_state(self, ids: tuple[int, ...]) -> np.ndarray:
        return _in_steps(self.states(ids).mean(axis=0))


def _in_steps(vector: np.ndarray) -> np.ndarray:
    return np.rint(vector * STEPS_IN_ONE).clip(-(2**15), 2**15 - 1).astype(np.int16)


def _tokenizer_in(folder: Path) -> Any:
    from tokenizers import Tokenizer

    checksum = build.tokenizer_checksum(folder)
    if checksum not in _TOKENIZERS:
        tokenizer = Tokenizer.from_file(str(folder / hub.TOKENIZER))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        _TOKENIZERS[checksum] = tokenizer
    return _TOKENIZERS[checksum]


def _rows_of(table: np.memmap, places: Sequence[int]) -> np.ndarray:
    """Read from its file. Through the map each row would bring its neighbours, until the whole table was in memory."""
    rows = np.empty((len(places), table.shape[1]), table.dtype)
    with Path(str(table.filename)).open("rb", buffering=0) as file:
        for row, place in zip(rows, places, strict=True):
            file.seek(table.offset + place * row.nbytes)
            file.readinto(row)
    return rows
