"""Vectors on disk, so that a pipeline encodes each review once for all its folds, seeds and workers."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path

import numpy as np

from lifesent.storage.atomic import make_private_folder
from lifesent.storage.checksums import hash_value
from lifesent.text.encoders.aspects import Passage
from lifesent.text.encoders.frozen import FrozenEncoder

_SHARDS = 16
"""A worker holds one while it encodes. The others then work on other shards, and never on the same reviews."""
_LONGEST_WAIT_SECONDS = 24 * 3600
_PROBE = "It arrived on time, and stopped working after a week."
"""Its vector names the folder, so any change to the graph, the runtime or the pooling starts a new one."""


def encode_once(encoder: FrozenEncoder, texts: Sequence[Passage], root: Path, threads: int | None = 1) -> np.ndarray:
    """`encoder.encode`, for which only the texts that are not yet under `root` are read."""
    folder = root / hash_value([encoder.identity, encoder.encode([_PROBE]).tolist()])[:32]
    make_private_folder(folder)
    keys = [_key(encoder, text) for text in texts]
    shards: list[dict[bytes, Passage]] = [{} for _ in range(_SHARDS)]
    for key, text in zip(keys, texts, strict=True):
        shards[key[0] % _SHARDS][key] = text

    vectors: dict[bytes, bytes] = {}
    for number in np.random.default_rng(os.getpid()).permutation(_SHARDS):
        if shards[number]:
            vectors |= _through(folder / f"{number}.sqlite", encoder, shards[number], threads)
    return np.frombuffer(b"".join(vectors[key] for key in keys), np.int16).reshape(len(texts), encoder.width)


@lru_cache(maxsize=1 << 18)
def _key(encoder: FrozenEncoder, text: Passage) -> bytes:
    ids, weights = encoder.weighted_ids(text)
    read = np.array(ids, "<u4").tobytes() + np.array(weights, "<f4").tobytes()
    return hashlib.blake2b(read, digest_size=16).digest()


def _through(
    shard: Path, encoder: FrozenEncoder, texts: dict[bytes, Passage], threads: int | None
) -> dict[bytes, bytes]:
    with closing(sqlite3.connect(shard, timeout=_LONGEST_WAIT_SECONDS)) as table, table:
        table.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        found = _look_up(table, list(texts))
        if len(found) < len(texts):
            table.execute("BEGIN IMMEDIATE")
            # Whoever held the shard may have added some.
            found = _look_up(table, list(texts))
            missing = [key for key in texts if key not in found]
            encoded = encoder.encode([texts[key] for key in missing], threads)
            new = {key: vector.tobytes() for key, vector in zip(missing, encoded, strict=True)}
            table.executemany("INSERT INTO vectors VALUES (?, ?)", new.items())
            found |= new
    return found


def _look_up(table: sqlite3.Connection, keys: list[bytes]) -> dict[bytes, bytes]:
    return dict(row for key in keys for row in table.execute("SELECT key, vector FROM vectors WHERE key = ?", [key]))
