"""Prediction in length-sorted batches."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import torch

from lifesent.methods.neural.network_inputs import NetworkInputs
from lifesent.methods.neural.network_settings import TrainingSettings
from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.network import Network
from lifesent.methods.neural.networks.runtime import running

if TYPE_CHECKING:
    from lifesent.methods.neural.networks.blan_network import BlanNetwork


@torch.no_grad()
def predict(network: Network, examples: NetworkInputs, settings: TrainingSettings) -> np.ndarray:
    """Each review's log-odds."""
    scores = np.empty(len(examples))
    with running(settings) as device:
        network.move_to(device).eval()
        for group in examples.prediction_groups(network.prediction_tokens):
            scores[group] = network(Batch(examples.take(group), device)).cpu().numpy()
    return scores


@torch.no_grad()
def attend(network: BlanNetwork, examples: NetworkInputs, settings: TrainingSettings) -> tuple[np.ndarray, np.ndarray]:
    """The final attention over words and over sentences."""
    with running(settings) as device:
        reading = network.move_to(device).eval().read(Batch(examples, device))
    return reading.word_attention.cpu().numpy(), reading.sentence_attention.cpu().numpy()
