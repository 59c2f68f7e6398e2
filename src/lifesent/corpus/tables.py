"""Corpora on disk: one Parquet file a domain, and an index that names them."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lifesent.corpus.review import Review, SourceReview
from lifesent.corpus.splits import Part, tenths_in
from lifesent.errors import LifesentError
from lifesent.storage.atomic import write_json
from lifesent.storage.file_names import file_stem

CHUNK_ROWS = 4096
_REVIEW = {"row": pa.int64(), "text": pa.string(), "label": pa.int8(), "aspect": pa.string(), "is_neutral": pa.bool_()}
SOURCE_SCHEMA = pa.schema({**_REVIEW, "fixed_test": pa.bool_()})
PREPARED_SCHEMA = pa.schema({**_REVIEW, "tenth": pa.int8(), "sentences": pa.list_(pa.list_(pa.string()))})
_INDEX = "domains.json"
_ORDERS = "orders.json"
_SMALL_BYTES = 250_000


@dataclass(frozen=True)
class CorpusFolder:
    """The output of the download stage (SOURCE_SCHEMA) or the preprocess stage (PREPARED_SCHEMA)."""

    path: Path

    @property
    def domains(self) -> list[str]:
        if not (self.path / _INDEX).is_file():
            raise LifesentError(f"{self.path} holds no corpus. Run the earlier stages first, with ./run.")
        return json.loads((self.path / _INDEX).read_text(encoding="utf-8"))

    @property
    def orders(self) -> list[list[str]]:
        """The orders in which the corpus's publishers learn its domains. Most corpora have none."""
        file = self.path / _ORDERS
        return json.loads(file.read_text(encoding="utf-8")) if file.is_file() else []

    @property
    def is_small(self) -> bool:
        """Whether starting worker processes would take longer than working through it."""
        return sum(self.file(domain).stat().st_size for domain in self.domains) < _SMALL_BYTES

    def file(self, domain: str) -> Path:
        return self.path / f"{file_stem(domain)}.parquet"

    def write_index(self, domains: Iterable[str]) -> None:
        write_json(self.path / _INDEX, sorted(domains))

    def write_orders(self, orders: Sequence[Sequence[str]]) -> None:
        if orders:
            write_json(self.path / _ORDERS, orders)

    def batches(self, domain: str, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
        with pq.ParquetFile(self.file(domain), pre_buffer=False) as file:
            yield from file.iter_batches(CHUNK_ROWS, columns=columns, use_threads=False)

    def part_batches(
        self, domain: str, fold: int, part: Part, columns: Sequence[str], *, labelled: bool = True
    ) -> Iterator[pa.RecordBatch]:
        """Chunks of a prepared domain's labelled, or unlabelled, reviews in one part of a fold."""
        wanted = pa.array(tenths_in(part, fold), pa.int8())
        for batch in self.batches(domain, list(dict.fromkeys([*columns, "label", "tenth"]))):
            has_label = batch["label"].is_valid() if labelled else batch["label"].is_null()
            yield batch.filter(pc.and_(pc.is_in(batch["tenth"], wanted), has_label)).select(columns)

    def reviews(self, domain: str) -> Iterator[tuple[int, Review]]:
        """Every review of a prepared domain, with its tenth."""
        for batch in self.batches(domain):
            records = batch.select(["tenth", *_REVIEW]).to_pylist()
            for record, sentences in zip(records, sentences_of(batch), strict=True):
                yield record.pop("tenth"), Review(domain, sentences=sentences, **record)


def sentences_of(batch: pa.RecordBatch) -> list[list[list[str]]]:
    """The `sentences` column with one string object a word type, which takes an eighth of the memory."""
    sentences = batch["sentences"].flatten()
    encoded = sentences.flatten().dictionary_encode()
    words = [sys.intern(word) for word in encoded.dictionary.to_pylist()]
    tokens = map(words.__getitem__, encoded.indices.to_numpy().tolist())
    built = (list(islice(tokens, length)) for length in sentences.value_lengths().to_numpy().tolist())
    return [list(islice(built, length)) for length in batch["sentences"].value_lengths().to_numpy().tolist()]


def write_source(reviews: Iterable[SourceReview], folder: CorpusFolder) -> dict[str, int]:
    """Sort a stream of reviews into one file a domain, holding a chunk of each at most. Returns the row counts."""
    folder.path.mkdir(parents=True, exist_ok=True)
    writers: dict[str, pq.ParquetWriter] = {}
    waiting: dict[str, list[SourceReview]] = {}
    counts: dict[str, int] = {}

    def flush(domain: str) -> None:
        if domain not in writers:
            writers[domain] = pq.ParquetWriter(folder.file(domain), SOURCE_SCHEMA, compression="zstd")
        chunk = waiting.pop(domain)
        columns = {name: [getattr(review, name) for review in chunk] for name in SOURCE_SCHEMA.names}
        writers[domain].write_table(pa.table(columns, SOURCE_SCHEMA))

    for review in reviews:
        counts[review.domain] = counts.get(review.domain, 0) + 1
        waiting.setdefault(review.domain, []).append(review)
        if len(waiting[review.domain]) == CHUNK_ROWS:
            flush(review.domain)
    for domain in list(counts):
        if domain in waiting:
            flush(domain)
        writers[domain].close()
    folder.write_index(counts)
    return counts
