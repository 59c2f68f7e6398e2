"""SRK's two GRUs, their fusion gate and the partial update of the retention network."""

import math

import numpy as np
import torch
from torch import Tensor, nn

from lifesent.corpus.review import NEGATIVE, POSITIVE
from lifesent.methods.neural.network_settings import NetworkSettings
from lifesent.methods.neural.networks.batch import Batch, Inputs, Segments
from lifesent.methods.neural.networks.layers import WordInputs, compiles, unroll
from lifesent.methods.neural.networks.network import Network

INITIAL_DEVIATION, L1_PENALTY, RETENTION_LOSS_WEIGHT, FROZEN_SHARE = 0.001, 2e-7, 2, 0.8


def _small(*shape: int) -> nn.Parameter:
    bound = 2 * INITIAL_DEVIATION
    return nn.Parameter(nn.init.trunc_normal_(torch.empty(shape), std=INITIAL_DEVIATION, a=-bound, b=bound))


class SrkGru(nn.Module):
    """A forward GRU without biases that resets its state before the matmul. Rows are reset, update, candidate."""

    def __init__(self, inputs: int, hidden: int, leaky: bool) -> None:
        super().__init__()
        self.from_input, self.from_state = _small(3 * hidden, inputs), _small(3 * hidden, hidden)
        self.hidden, self.leaky = hidden, leaky

    def step(self, projected: Tensor, state: Tensor) -> Tensor:
        gate_weight, candidate_weight = self.from_state.split(2 * self.hidden)
        gate_input, candidate_input = projected.split(2 * self.hidden, dim=1)
        reset, update = (gate_input + state @ gate_weight.T).sigmoid().chunk(2, dim=1)
        total = candidate_input + (reset * state) @ candidate_weight.T
        candidate = total.maximum(0.01 * total).minimum(0.9 + 0.01 * total) if self.leaky else total.tanh()
        return update * state + (1 - update) * candidate

    def forward(self, inputs: Inputs, segments: Segments) -> Tensor:
        projected = inputs.project(self.from_input)
        if not compiles(projected.rows):
            return unroll(self.step, projected.dense(), self.hidden, segments)
        from lifesent.methods.neural.networks.compiled import srk_scan

        return srk_scan(projected, self.from_state, segments, self.leaky)


class Usage(nn.Module):
    """How much each dimension has been used, and from that how freely the weights leaving it may change."""

    running: Tensor
    total: Tensor
    mask: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("running", torch.zeros(size, dtype=torch.float64))
        self.register_buffer("total", torch.zeros(size, dtype=torch.float64))
        self.register_buffer("mask", torch.ones(size))

    def end_task(self, tasks_done: int) -> None:
        self.total += self.running
        lowest, highest = self.total.aminmax()
        mask = 1 - (self.total - lowest) / (highest - lowest + 1e-5)
        frozen = math.floor(FROZEN_SHARE * (1 - math.exp(-10 * tasks_done)) * len(mask))
        mask[mask.argsort(stable=True)[:frozen]] = 0
        self.mask.copy_(mask)


class SrkNetwork(Network):
    tasks_done: Tensor

    def __init__(self, table: np.ndarray, settings: NetworkSettings) -> None:
        super().__init__()
        hidden = settings.hidden
        self.words = WordInputs(table, settings.tune_vectors, settings.dropout)
        self.features = SrkGru(self.words.width, hidden, leaky=False)
        self.retention = SrkGru(self.words.width, hidden, leaky=True)
        self.gate_weight, self.gate_bias = _small(hidden, 2 * hidden), nn.Parameter(torch.zeros(hidden))
        first, second = nn.Linear(hidden, 2 * hidden), nn.Linear(2 * hidden, 2)
        for layer in (first, second):
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.bias)
        self.head = nn.Sequential(nn.Dropout(0.5), first, nn.LeakyReLU(0.001), nn.Dropout(0.5), second)
        self.input_usage, self.state_usage = Usage(self.words.width), Usage(hidden)
        self.register_buffer("tasks_done", torch.zeros((), dtype=torch.int64))

    def read(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The fused and the retained state at each review's last word."""
        words, reviews = self.words(batch), batch.words_in_reviews
        states = self.retention(words, reviews)
        if self.training:
            uses = words.rows.new_zeros(len(words.rows)).index_add_(0, batch.index, states.new_ones(len(states)))
            self.input_usage.running += uses @ words.rows.detach().abs()
            self.state_usage.running += states.detach().abs().sum(dim=0)
        retained = states.index_select(0, reviews.last)
        learned = self.features(words, reviews).index_select(0, reviews.last)
        gate = nn.functional.linear(torch.cat([retained, learned], dim=1), self.gate_weight, self.gate_bias).sigmoid()
        return gate * retained + (1 - gate) * learned, retained

    def forward(self, batch: Batch) -> Tensor:
        outputs = nn.functional.logsigmoid(self.head(self.read(batch)[0]))
        return outputs[:, POSITIVE] - outputs[:, NEGATIVE]

    def loss(self, batch: Batch) -> Tensor:
        targets, weights = batch.reviews["targets"], batch.reviews["weights"]
        wanted = torch.stack([1 - targets, targets], dim=1)
        fused, retained = (
            (weights[:, None] * (self.head(state).sigmoid() - wanted).square()).mean() for state in self.read(batch)
        )
        size = sum(weight.abs().sum() for name, weight in self.named_parameters() if not name.startswith("words."))
        return fused + RETENTION_LOSS_WEIGHT * retained + L1_PENALTY * size

    def adjust_gradients(self) -> None:
        masks = {self.retention.from_input: self.input_usage.mask, self.retention.from_state: self.state_usage.mask}
        for weight, mask in masks.items():
            assert weight.grad is not None
            weight.grad *= mask

    def end_task(self) -> None:
        self.tasks_done += 1
        for usage in (self.input_usage, self.state_usage):
            usage.end_task(int(self.tasks_done))
