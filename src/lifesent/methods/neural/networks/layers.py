"""The parts from which the networks are built. Each has a plain PyTorch path, which GPUs take, and a compiled one."""

from collections.abc import Callable
from importlib.util import find_spec

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from lifesent.methods.neural.networks.batch import Batch, Inputs, Segments
from lifesent.methods.neural.networks.products import linear

HAS_COMPILER = find_spec("numba") is not None


def compiles(tensor: Tensor) -> bool:
    return HAS_COMPILER and tensor.is_cpu and tensor.dtype == torch.float32


class WordInputs(nn.Module):
    """Looks up a batch's distinct words. All uses of a word in one batch share a dropout mask."""

    weight: Tensor

    def __init__(self, table: np.ndarray, tune: bool, dropout: float) -> None:
        super().__init__()
        weight = torch.from_numpy(table.astype(np.float32))
        if tune:
            self.weight = nn.Parameter(weight)
        else:
            self.register_buffer("weight", weight, persistent=False)
        self.width, self.dropout = table.shape[1], dropout

    def forward(self, batch: Batch) -> Inputs:
        rows = nn.functional.embedding(batch.distinct_ids, self.weight, sparse=True)
        if self.training and self.dropout:
            # Four times as fast as functional.dropout on a CPU.
            rows = rows * torch.rand_like(rows).ge_(self.dropout).div_(1 - self.dropout)
        return Inputs(rows, batch.index, batch.words.get("inputs"))


class Recurrent(nn.Module):
    """Runs an `nn.GRU` or `nn.LSTM` over each sequence: (rows, inputs) to (rows, directions × hidden)."""

    def __init__(self, layer: nn.GRU | nn.LSTM) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, inputs: Inputs, segments: Segments) -> Tensor:
        if not compiles(inputs.rows):
            order = segments.visits[0]
            packed = PackedSequence(inputs.dense().index_select(0, order), torch.tensor(segments.step_sizes))
            states = self.layer(packed)[0].data
            return torch.empty_like(states).index_copy(0, order, states)
        from lifesent.methods.neural.networks.compiled import scan

        directions = []
        for direction, suffix in enumerate(["l0", "l0_reverse"][: 1 + self.layer.bidirectional]):
            names = ("weight_ih", "bias_ih", "weight_hh", "bias_hh")
            weight_ih, bias_ih, weight_hh, bias_hh = (getattr(self.layer, f"{name}_{suffix}") for name in names)
            directions.append(scan(inputs.project(weight_ih, bias_ih), weight_hh, bias_hh, segments, direction))
        return torch.cat(directions, dim=1) if len(directions) > 1 else directions[0]


def bi_gru(inputs: int, hidden: int) -> Recurrent:
    return Recurrent(nn.GRU(inputs, hidden, bidirectional=True))


def unroll(
    step: Callable[[Tensor, Tensor], Tensor], projected: Tensor, hidden: int, segments: Segments, direction: int = 0
) -> Tensor:
    """Run `state = step(input, state)` along each sequence, for cells that PyTorch does not have."""
    order = segments.visits[direction]
    state, states = projected.new_zeros(len(segments), hidden), []
    for inputs in projected.index_select(0, order).split(segments.step_sizes):
        state = step(inputs, state[: len(inputs)])
        states.append(state)
    return projected.new_empty(len(order), hidden).index_copy(0, order, torch.cat(states))


class SelfAttention(nn.Module):
    """softmax(v · tanh(W h + b)) within each sequence, shape (rows, 1)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, width)
        self.context = nn.Linear(width, 1, bias=False)

    def forward(self, states: Tensor, segments: Segments) -> Tensor:
        # tanh(x) = 2 sigmoid(2x) − 1, softmax ignores the constant, and sigmoid is three times as fast.
        squashed = linear(states, 2 * self.hidden.weight, 2 * self.hidden.bias).sigmoid_()
        return segments.softmax(squashed.to(states.dtype) @ (2 * self.context.weight[0]))[:, None]


def weighted_sums(weights: Tensor, rows: Tensor, segments: Segments) -> Tensor:
    """Each sequence's sum of `rows` under each column of `weights`: (columns, sequences, width)."""
    if not compiles(rows):
        return torch.stack([segments.sum(column[:, None] * rows) for column in weights.T])
    from lifesent.methods.neural.networks.compiled import pool

    return pool(weights, rows, segments)
