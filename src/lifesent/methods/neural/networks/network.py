"""What the training loop needs from a network, and prediction in length-sorted batches."""

from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from lifesent.methods.neural.network_inputs import NetworkInputs
from lifesent.methods.neural.network_settings import TrainingSettings
from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.devices import running


class Network(nn.Module):
    """`forward(batch)` gives each review's log-odds of being positive."""

    prediction_tokens = 8192
    """The size of a prediction batch: large enough to fill the matmuls, small enough for the processor's cache."""

    def loss(self, batch: Batch) -> Tensor:
        return cross_entropy(self(batch), batch)

    def adjust_gradients(self) -> None:
        """Called before each update."""

    def move_to(self, device: torch.device) -> Self:
        """Move to a device unless already there: `to` gives recurrent weights new memory, breaking CUDA graphs."""
        return self if next(self.parameters()).device == device else self.to(device)

    def get_weights(self) -> dict[str, np.ndarray]:
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.state_dict().items()}

    def set_weights(self, weights: dict[str, np.ndarray]) -> None:
        self.load_state_dict({name: torch.from_numpy(values) for name, values in weights.items()})


def cross_entropy(log_odds: Tensor, batch: Batch) -> Tensor:
    return nn.functional.binary_cross_entropy_with_logits(log_odds, batch.reviews["targets"], batch.reviews["weights"])


@torch.no_grad()
def predict(network: Network, examples: NetworkInputs, settings: TrainingSettings) -> np.ndarray:
    """Each review's log-odds."""
    scores = np.empty(len(examples))
    with running(settings) as device:
        network.move_to(device).eval()
        for group in examples.prediction_groups(network.prediction_tokens):
            scores[group] = network(Batch(examples.take(group), device)).cpu().numpy()
    return scores
