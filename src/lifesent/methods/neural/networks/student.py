"""TSN's student, and without its convolution the paper's RNN."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

from lifesent.methods.neural.network_settings import RnnSettings
from lifesent.methods.neural.networks.batch import Batch, Inputs
from lifesent.methods.neural.networks.layers import Recurrent, WordInputs
from lifesent.methods.neural.networks.network import Network


class VectorConvolution(nn.Module):
    """Slides along each word's vector, not across words: (words, D) to (words, filters × D)."""

    def __init__(self, kernel_size: int, filters: int) -> None:
        super().__init__()
        self.kernels = nn.Parameter(nn.functional.normalize(torch.randn(filters, kernel_size)))
        self.bias = nn.Parameter(torch.zeros(filters, 1, 1))

    def forward(self, vectors: Tensor) -> Tensor:
        size, width = self.kernels.shape[1], vectors.shape[1]
        padded = nn.functional.pad(vectors, (0, size - 1))
        # With one input channel, a few shifted products are much faster than conv1d.
        total: Tensor = self.bias
        for offset in range(size):
            total = total + self.kernels[:, offset, None, None] * padded[:, offset : offset + width]
        return total.tanh().transpose(0, 1).flatten(1)


class StudentNetwork(Network):
    def __init__(self, table: np.ndarray, settings: RnnSettings, convolution: VectorConvolution | None = None) -> None:
        super().__init__()
        self.words = WordInputs(table, settings.tune_vectors, dropout=0)
        self.convolution = convolution or nn.Identity()
        filters = len(convolution.kernels) if convolution else 1
        self.lstm = Recurrent(nn.LSTM(filters * self.words.width, settings.hidden))
        self.pooling = settings.pooling
        self.output = nn.Sequential(nn.Dropout(settings.dropout), nn.Linear(settings.hidden, 1))

    def forward(self, batch: Batch) -> Tensor:
        words, reviews = self.words(batch), batch.words_in_reviews
        states = self.lstm(Inputs(self.convolution(words.rows), words.index), reviews)
        return self.output(reviews.max(states) if self.pooling == "max" else reviews.mean(states))[:, 0]
