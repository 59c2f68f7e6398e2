"""HAN: attention over a BiGRU, first across words and then across sentences."""

import numpy as np
from torch import Tensor, nn

from lifesent.methods.neural.network_settings import NetworkSettings
from lifesent.methods.neural.networks.batch import Batch, Inputs, Segments
from lifesent.methods.neural.networks.layers import SelfAttention, WordInputs, bi_gru, weighted_sums
from lifesent.methods.neural.networks.network import Network


class AttentiveGru(nn.Module):
    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.gru = bi_gru(inputs, hidden)
        self.attention = SelfAttention(2 * hidden)

    def forward(self, inputs: Inputs, segments: Segments) -> Tensor:
        states = self.gru(inputs, segments)
        return weighted_sums(self.attention(states, segments), states, segments)[0]


class HanNetwork(Network):
    def __init__(self, table: np.ndarray, settings: NetworkSettings) -> None:
        super().__init__()
        self.words = WordInputs(table, settings.tune_vectors, settings.dropout)
        self.word_level = AttentiveGru(self.words.width, settings.hidden)
        self.sentence_level = AttentiveGru(2 * settings.hidden, settings.hidden)
        self.output = nn.Linear(2 * settings.hidden, 1)

    def forward(self, batch: Batch) -> Tensor:
        sentences = self.word_level(self.words(batch), batch.words_in_sentences)
        return self.output(self.sentence_level(Inputs(sentences), batch.sentences_in_reviews))[:, 0]
