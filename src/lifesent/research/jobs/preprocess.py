"""Tokenise each domain once, then assign every review to a tenth."""

import logging
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import Field

from lifesent.compute.parallel import ComputeSettings, run_jobs
from lifesent.config import Config
from lifesent.corpus.splits import assign_around_test, assign_tenths, text_key
from lifesent.corpus.tables import PREPARED_SCHEMA, CorpusFolder
from lifesent.storage.cache import filling, open_memo
from lifesent.storage.checksums import hash_code, hash_path
from lifesent.text.tokenizer import Tokenizer

logger = logging.getLogger(__name__)

_CHUNK_FILE = "tokens.parquet"


class SplitSettings(Config):
    seed: Annotated[int, Field(ge=0)] = 0


def preprocess(
    source: CorpusFolder, prepared: CorpusFolder, tokenizer: Tokenizer, split: SplitSettings, compute: ComputeSettings
) -> None:
    with open_memo("preprocess") as memo:
        chunks, jobs, computed = {}, [], set()
        for domain in source.domains:
            file = source.file(domain)
            inputs = (hash_path(file), tokenizer.model_dump(), hash_code(__name__))
            chunks[domain] = [memo.entry(inputs, group) for group in range(pq.read_metadata(file).num_row_groups)]
            for group, entry in enumerate(chunks[domain]):
                if not entry.exists():
                    jobs.append(partial(_tokenise, file, group, tokenizer, entry))
                    computed.add(domain)
        run_jobs(jobs, compute, "preprocess", small=source.is_small)
        logger.info("Domains: %d computed, %d reused", len(computed), len(chunks) - len(computed))
        prepared.path.mkdir(parents=True, exist_ok=True)
        for domain, tenths in _split(chunks, split.seed).items():
            _write(chunks[domain], tenths, prepared.file(domain))
        prepared.write_index(chunks)
        prepared.write_orders(source.orders)


def _tokenise(file: Path, group: int, tokenizer: Tokenizer, entry: Path) -> None:
    table = pq.ParquetFile(file).read_row_group(group, use_threads=False)
    texts = table["text"].to_pylist()
    sentences = pa.array(map(tokenizer.split_corpus_text, texts), PREPARED_SCHEMA.field("sentences").type)
    table = table.append_column("sentences", sentences).append_column("key", pa.array(map(text_key, texts), pa.int64()))
    with filling(entry) as folder:
        pq.write_table(table, folder / _CHUNK_FILE)


def _split(chunks: dict[str, list[Path]], seed: int) -> dict[str, np.ndarray]:
    columns = ["key", "label", "fixed_test"]
    domains = {
        domain: pa.concat_tables(pq.ParquetFile(entry / _CHUNK_FILE).read(columns) for entry in entries)
        for domain, entries in chunks.items()
    }
    distinct, domain_counts = np.unique(
        np.concatenate([np.unique(table["key"]) for table in domains.values()]), return_counts=True
    )
    shared = set(distinct[domain_counts > 1].tolist())
    test_keys = {key for table in domains.values() for key in table["key"].filter(table["fixed_test"]).to_pylist()}
    tenths = {}
    for domain, table in domains.items():
        keys, labels, is_test = (table[name].to_pylist() for name in columns)
        if test_keys:
            tenths[domain] = assign_around_test(keys, labels, is_test, seed, shared, test_keys)
        else:
            tenths[domain] = assign_tenths(keys, labels, seed, shared)
    return tenths


def _write(entries: list[Path], tenths: np.ndarray, file: Path) -> None:
    with pq.ParquetWriter(file, PREPARED_SCHEMA, compression="zstd") as writer:
        for entry in entries:
            table = pq.ParquetFile(entry / _CHUNK_FILE).read()
            table = table.append_column("tenth", pa.array(tenths[: len(table)]))
            writer.write_table(table.select(PREPARED_SCHEMA.names).cast(PREPARED_SCHEMA))
            tenths = tenths[len(table) :]
