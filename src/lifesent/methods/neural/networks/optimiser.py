"""Adam with gradient clipping, a learning-rate schedule and weight averaging."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor

from lifesent.methods.neural.network_settings import TrainingSettings
from lifesent.methods.neural.networks.layers import WordInputs
from lifesent.methods.neural.networks.network import Network
from lifesent.storage.bundle import State

_WARM_UP_SHARE = 0.1


class Optimiser:
    """Word vectors get sparse updates, which touch only a batch's own rows, and are neither clipped nor averaged."""

    def __init__(self, network: Network, settings: TrainingSettings, planned_steps: int) -> None:
        tables = [weight for part in network.modules() if isinstance(part, WordInputs) for weight in part.parameters()]
        self.dense: list[Tensor] = [
            weight
            for weight in network.parameters()
            if weight.requires_grad and not any(weight is table for table in tables)
        ]
        self.parts: list[torch.optim.Optimizer] = [torch.optim.Adam(self.dense, fused=True)]
        if tables:
            self.parts.append(torch.optim.SparseAdam(tables))
        self.averages = [weight.detach().clone() for weight in self.dense] if settings.averaging else []
        self.settings, self.planned_steps, self.steps = settings, planned_steps, 0

    @torch.no_grad()
    def step(self) -> None:
        self.steps += 1
        torch.nn.utils.clip_grad_norm_(self.dense, self.settings.clip_norm, foreach=True)
        for part in self.parts:
            part.param_groups[0]["lr"] = self._learning_rate()
            part.step()
            # A recorded graph adds to the gradients' own memory, so that must stay.
            part.zero_grad(set_to_none=not self.settings.cuda_graphs)
        if self.averages:
            # Early on the average is over the last tenth of the steps, so that the initial weights drop out.
            rate = max(1 - self.settings.averaging, 10 / (self.steps + 9))
            torch._foreach_lerp_(self.averages, self.dense, rate)

    def _learning_rate(self) -> float:
        if self.settings.schedule == "constant":
            return self.settings.learning_rate
        done = (self.steps - 0.5) / self.planned_steps
        return self.settings.learning_rate * min(done / _WARM_UP_SHARE, (1 - done) / (1 - _WARM_UP_SHARE))

    @contextmanager
    def averaged(self) -> Iterator[None]:
        """Give the network the weights that it would predict with."""
        self._swap()
        try:
            yield
        finally:
            self._swap()

    @torch.no_grad()
    def _swap(self) -> None:
        for weight, average in zip(self.dense, self.averages, strict=False):
            current = weight.clone()
            weight.copy_(average)
            average.copy_(current)

    def get_state(self) -> State:
        moments = [
            {
                str(index): {
                    name: value.cpu().numpy() if torch.is_tensor(value) else value for name, value in kept.items()
                }
                for index, kept in part.state_dict()["state"].items()
            }
            for part in self.parts
        ]
        return {"steps": self.steps, "moments": moments, "averages": [kept.cpu().numpy() for kept in self.averages]}

    def set_state(self, state: State) -> None:
        self.steps = state["steps"]
        for average, values in zip(self.averages, state["averages"], strict=True):
            average.copy_(torch.from_numpy(values))
        for part, moments in zip(self.parts, state["moments"], strict=True):
            restored = {
                int(index): {
                    name: value if isinstance(value, int) else torch.tensor(value) for name, value in kept.items()
                }
                for index, kept in moments.items()
            }
            part.load_state_dict({**part.state_dict(), "state": restored})
