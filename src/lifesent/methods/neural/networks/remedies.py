"""Two remedies for forgetting. Each adds its own gradient to that of a training step."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

import numpy as np
import torch
from torch import Tensor

from lifesent.methods.neural.network_inputs import NetworkInputs
from lifesent.methods.neural.network_settings import TrainingSettings
from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.devices import running
from lifesent.methods.neural.networks.network import Network

Importance = dict[str, np.ndarray]
"""By the name of a weight: how much the past domains' answers depend on each of its numbers."""


@dataclass(frozen=True)
class Past:
    """What training is given of the past domains, beside the weights that they left."""

    importance: Importance
    replayed: NetworkInputs | None = None

    def arrays(self) -> list[np.ndarray]:
        return [*self.importance.values(), *(self.replayed.arrays() if self.replayed else ())]


class Remedies:
    """Build it before the weights move: EWC pulls them back to where they are now."""

    def __init__(self, network: Network, past: Past, settings: TrainingSettings, seed: int) -> None:
        device = next(network.parameters()).device
        self.network, self.replay_weight = network, settings.replay_weight
        self.springs = [
            (weight, weight.detach().clone(), settings.ewc * torch.from_numpy(past.importance[name]).to(device))
            for name, weight in network.named_parameters()
            if name in past.importance
        ]
        self.batches: list[Batch] = []
        if past.replayed:
            groups = past.replayed.training_groups(settings.replay_batch_size, seed)
            self.batches = [Batch(past.replayed.take(group), device) for group in groups]
        self.upcoming: Iterator[Batch] = cycle(self.batches)

    def shuffle(self, random: np.random.Generator) -> None:
        """Give the replayed batches a new order, for the next epoch."""
        self.upcoming = cycle([self.batches[index] for index in random.permutation(len(self.batches))])

    def add_gradients(self) -> None:
        if self.batches:
            (self.replay_weight * self.network.loss(next(self.upcoming))).backward()
        for spring in self.springs:
            _pull_back(*spring)


@torch.no_grad()
def _pull_back(weight: Tensor, anchor: Tensor, stiffness: Tensor) -> None:
    """Add the gradient of EWC's penalty, ½ Σ stiffness · (weight − anchor)²."""
    if weight.grad is None:
        return
    if weight.grad.is_sparse:
        # A step moves only the vectors of its own words, so only those are pulled.
        weight.grad = weight.grad.coalesce()
        rows = weight.grad.indices()[0]
        weight.grad.values().addcmul_(stiffness[rows], weight[rows] - anchor[rows])
    else:
        weight.grad.addcmul_(stiffness, weight - anchor)


def fisher_information(network: Network, examples: NetworkInputs, settings: TrainingSettings, seed: int) -> Importance:
    """Its diagonal, averaged over `ewc_reviews` of the examples.

    For two classes the expectation over labels is exact: p (1 − p) times the squared gradient of the log-odds.
    """
    drawn = np.random.default_rng(seed).permutation(len(examples))[: settings.ewc_reviews]
    # cuDNN gives no gradients for a recurrent layer that is not in training mode.
    with running(settings) as device, torch.backends.cudnn.flags(enabled=False):
        network.move_to(device).eval()
        weights = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
        totals = {name: torch.zeros_like(weight) for name, weight in weights.items()}
        # One review at a time: the square of a batch's gradient is not the sum of its reviews' squares.
        for review in drawn[:, None]:
            log_odds = network(Batch(examples.take(review), device))[0]
            p_positive = log_odds.detach().sigmoid()
            share = float(p_positive * (1 - p_positive)) / len(drawn)
            gradients = torch.autograd.grad(log_odds, list(weights.values()), allow_unused=True)
            for total, gradient in zip(totals.values(), gradients, strict=True):
                if gradient is not None:
                    total.add_((gradient.coalesce() if gradient.is_sparse else gradient).square(), alpha=share)
    return {name: total.cpu().numpy() for name, total in totals.items()}
