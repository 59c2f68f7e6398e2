"""Batches without padding: sequences lie end to end, so a review scores the same in any batch."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from lifesent.methods.neural.network_inputs import NetworkInputs
from lifesent.methods.neural.networks.products import linear


class Segments:
    """How consecutive rows of a tensor group into sequences. Index tensors are built on first use and kept."""

    def __init__(self, lengths: np.ndarray, device: torch.device) -> None:
        self.lengths = lengths
        self.starts = np.cumsum(lengths) - lengths
        self.device = device

    def __len__(self) -> int:
        return len(self.lengths)

    def tensor(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self.device)

    @cached_property
    def owner(self) -> Tensor:
        """The sequence of each row."""
        return self.tensor(np.repeat(np.arange(len(self)), self.lengths))

    @cached_property
    def sizes(self) -> Tensor:
        return self.tensor(self.lengths)

    @cached_property
    def first(self) -> Tensor:
        return self.tensor(self.starts)

    @cached_property
    def last(self) -> Tensor:
        return self.tensor(self.starts + self.lengths - 1)

    @cached_property
    def step_sizes(self) -> list[int]:
        """How many sequences are still running at each step."""
        return np.cumsum(np.bincount(self.lengths)[:0:-1])[::-1].tolist()

    @cached_property
    def visits(self) -> tuple[Tensor, Tensor]:
        """The rows in the order of a forward and of a backward recurrence: step by step, longest sequence first."""
        longest_first = np.argsort(-self.lengths, kind="stable")
        sizes = np.array(self.step_sizes)
        step = np.repeat(np.arange(len(sizes)), sizes)
        sequence = longest_first[np.arange(len(step)) - np.repeat(np.cumsum(sizes) - sizes, sizes)]
        start = self.starts[sequence]
        return self.tensor(start + step), self.tensor(start + self.lengths[sequence] - 1 - step)

    def sum(self, rows: Tensor) -> Tensor:
        return rows.new_zeros(len(self), *rows.shape[1:]).index_add(0, self.owner, rows)

    def mean(self, rows: Tensor) -> Tensor:
        return self.sum(rows) / self.sizes[:, None]

    def max(self, rows: Tensor) -> Tensor:
        return torch.segment_reduce(rows, "max", lengths=self.sizes, unsafe=True)

    def softmax(self, scores: Tensor) -> Tensor:
        exponentials = (scores - self.max(scores.detach()).index_select(0, self.owner)).exp()
        return exponentials / self.sum(exponentials).index_select(0, self.owner)


@dataclass(frozen=True)
class Inputs:
    """A sequence's vectors as `rows[index]`. A batch repeats words, so layers multiply each distinct one only once."""

    rows: Tensor
    index: Tensor | None = None
    extra: Tensor | None = None
    """Further columns that differ from token to token."""

    def dense(self) -> Tensor:
        vectors = self.rows if self.index is None else self.rows.index_select(0, self.index)
        return vectors if self.extra is None else torch.cat([vectors, self.extra], dim=1)

    def project(self, weight: Tensor, bias: Tensor | None = None) -> "Inputs":
        if self.extra is None:
            return Inputs(linear(self.rows, weight, bias).to(weight.dtype), self.index)
        width = self.rows.shape[1]
        shared = Inputs(self.rows, self.index).project(weight[:, :width], bias).dense()
        return Inputs(shared.addmm_(self.extra, weight[:, width:].T))


class Batch:
    """Some reviews on a device. Training builds each batch once and reuses it in every epoch."""

    def __init__(self, examples: NetworkInputs, device: torch.device) -> None:
        text = examples.text
        self.words_in_sentences = Segments(text.sentence_lengths, device)
        self.sentences_in_reviews = Segments(text.review_lengths, device)
        self.words_in_reviews = Segments(text.review_tokens, device)
        self.distinct_ids, self.index = map(self.words_in_reviews.tensor, np.unique(text.ids, return_inverse=True))
        self.words, self.sentences, self.reviews = (
            {name: torch.from_numpy(values).to(device, torch.float32) for name, values in arrays.items()}
            for arrays in (examples.words, examples.sentences, examples.reviews)
        )
