"""What the training loop needs from a network."""

from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from lifesent.methods.neural.networks.batch import Batch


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
