"""Gated recurrent networks over sentence vectors from a convolution or an LSTM."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from lifesent.methods.neural.network_settings import NetworkSettings
from lifesent.methods.neural.networks.batch import Batch, Inputs, Segments
from lifesent.methods.neural.networks.layers import Recurrent, WordInputs, unroll
from lifesent.methods.neural.networks.network import Network

WIDTHS = (1, 2, 3)


class ConvolvedSentences(nn.Module):
    """The mean over widths of tanh(the mean over windows of a linear filter). Widths above the length are left out."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList(nn.Linear(width * inputs, hidden) for width in WIDTHS)

    def forward(self, inputs: Inputs, segments: Segments) -> Tensor:
        words = inputs.dense()
        lengths, totals = segments.sizes[:, None], segments.sum(words)
        # The filter is linear, so it is applied once to the mean window. The slot at each offset of that window holds
        # every word but `offset` at the start and the rest of the width at the end.
        heads, tails = [torch.zeros_like(totals)], [torch.zeros_like(totals)]
        for depth in range(max(WIDTHS) - 1):
            heads.append(heads[-1] + words[torch.minimum(segments.first + depth, segments.last)])
            tails.append(tails[-1] + words[torch.maximum(segments.last - depth, segments.first)])
        outputs = []
        for width, linear in zip(WIDTHS, self.filters, strict=True):
            slots = [totals - heads[offset] - tails[width - 1 - offset] for offset in range(width)]
            windows = (lengths - width + 1).clamp(min=1)
            outputs.append(linear(torch.cat(slots, dim=1) / windows).tanh() * (lengths >= width))
        return torch.stack(outputs).sum(dim=0) / lengths.clamp(max=len(WIDTHS))


class LstmSentences(nn.Module):
    """A forward LSTM's state at each sentence's last word."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.lstm = Recurrent(nn.LSTM(inputs, hidden))

    def forward(self, inputs: Inputs, segments: Segments) -> Tensor:
        return self.lstm(inputs, segments).index_select(0, segments.last)


class GatedCell(nn.Module):
    """h = tanh(input gate × candidate + forget gate × h)."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.from_input = nn.Linear(hidden, 3 * hidden)
        self.from_state = nn.Linear(hidden, 3 * hidden, bias=False)

    def step(self, projected: Tensor, state: Tensor) -> Tensor:
        admit, forget, candidate = (projected + self.from_state(state)).chunk(3, dim=1)
        return (admit.sigmoid() * candidate.tanh() + forget.sigmoid() * state).tanh()

    def forward(self, sentences: Tensor, segments: Segments, direction: int) -> Tensor:
        return unroll(self.step, self.from_input(sentences), sentences.shape[1], segments, direction)


class GrnnNetwork(Network):
    def __init__(
        self, table: np.ndarray, settings: NetworkSettings, sentence_layer: Callable[[int, int], nn.Module]
    ) -> None:
        super().__init__()
        self.words = WordInputs(table, settings.tune_vectors, settings.dropout)
        self.sentences = sentence_layer(self.words.width, settings.hidden)
        self.cells = nn.ModuleList(GatedCell(settings.hidden) for _ in range(2))
        self.output = nn.Linear(2 * settings.hidden, 1)

    def forward(self, batch: Batch) -> Tensor:
        sentences, reviews = self.sentences(self.words(batch), batch.words_in_sentences), batch.sentences_in_reviews
        states = torch.cat([cell(sentences, reviews, direction) for direction, cell in enumerate(self.cells)], dim=1)
        return self.output(reviews.mean(states))[:, 0]
