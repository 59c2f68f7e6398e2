"""BLAN's network: Eq. 4-17. Without lifelong attention in the batch, it is nBLAN."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from lifesent.corpus.review import NEGATIVE, POSITIVE
from lifesent.methods.neural.network_inputs import NetworkInputs
from lifesent.methods.neural.network_settings import NblanSettings, TrainingSettings
from lifesent.methods.neural.networks.batch import Batch, Inputs
from lifesent.methods.neural.networks.devices import running
from lifesent.methods.neural.networks.layers import SelfAttention, WordInputs, bi_gru, weighted_sums
from lifesent.methods.neural.networks.network import Network, cross_entropy


class Reading(NamedTuple):
    """What the network computes for a batch, with a column for each polarity."""

    scores: Tensor  # (reviews, 2)
    word_attention: Tensor  # (tokens, 2)
    sentence_attention: Tensor  # (sentences, 2)

    @property
    def log_odds(self) -> Tensor:
        return self.scores[:, POSITIVE] - self.scores[:, NEGATIVE]


class BlanNetwork(Network):
    def __init__(self, table: np.ndarray, settings: NblanSettings, word_inputs: int = 0) -> None:
        super().__init__()
        width = 2 * settings.hidden
        self.words = WordInputs(table, settings.tune_vectors, settings.dropout)
        self.word_gru = bi_gru(self.words.width + word_inputs, settings.hidden)
        self.word_attention = SelfAttention(width)
        self.sentence_grus = nn.ModuleList(bi_gru(width, settings.hidden) for _ in range(2))
        self.sentence_attentions = nn.ModuleList(SelfAttention(width) for _ in range(2))
        self.joint = settings.head == "joint"
        self.output = nn.Linear(2 * width if self.joint else width, 2)
        self.score_penalty = settings.score_penalty

    def read(self, batch: Batch) -> Reading:
        words, sentences = batch.words_in_sentences, batch.sentences_in_reviews
        word_states = self.word_gru(self.words(batch), words)  # (tokens, 2H)
        alpha = self.word_attention(word_states, words).expand(-1, 2)  # Eq. 4
        if "lifelong" in batch.words:
            alpha = (alpha + batch.words["lifelong"]) / 2  # Eq. 6 and 7: each term sums to 1
        sentence_vectors = weighted_sums(alpha, word_states, words)  # Eq. 8: (2, sentences, 2H)
        documents, betas = [], []
        for polarity, vectors in enumerate(sentence_vectors.unbind()):
            states = self.sentence_grus[polarity](Inputs(vectors), sentences)  # (sentences, 2H)
            beta = self.sentence_attentions[polarity](states, sentences)  # Eq. 9 and 10
            if "lifelong" in batch.sentences:
                beta = (beta + batch.sentences["lifelong"][:, polarity, None]) / 2  # Eq. 12 and 13
            documents.append(weighted_sums(beta, states, sentences)[0])  # Eq. 14: (reviews, 2H)
            betas.append(beta)
        if self.joint:
            raw = self.output(torch.cat(documents, dim=1))
        else:
            raw = (torch.stack(documents, dim=1) * self.output.weight).sum(dim=2) + self.output.bias
        # Eq. 17 has no minimum unless both scores are non-negative.
        return Reading(nn.functional.softplus(raw), alpha, torch.cat(betas, dim=1))

    def forward(self, batch: Batch) -> Tensor:
        return self.read(batch).log_odds

    def loss(self, batch: Batch) -> Tensor:
        """Eq. 17, divided by the number of reviews."""
        reading = self.read(batch)
        return cross_entropy(reading.log_odds, batch) + self.score_penalty * reading.scores.sum(dim=1).mean()


@torch.no_grad()
def attend(network: BlanNetwork, examples: NetworkInputs, settings: TrainingSettings) -> tuple[np.ndarray, np.ndarray]:
    """The final attention over words and over sentences."""
    with running(settings) as device:
        reading = network.move_to(device).eval().read(Batch(examples, device))
    return reading.word_attention.cpu().numpy(), reading.sentence_attention.cpu().numpy()
