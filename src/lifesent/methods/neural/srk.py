"""SRK (Lv et al., 2019): a feature learning network beside one that retains knowledge."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Self

from lifesent.methods.contract import Task
from lifesent.methods.neural.base import WordNetworkMethod
from lifesent.methods.neural.network_settings import NetworkSettings

if TYPE_CHECKING:
    from lifesent.methods.neural.networks.srk_network import SrkNetwork


class SrkSettings(NetworkSettings):
    class_weights: bool = True
    """Stands for the authors' class-balanced batches."""
    min_count: Literal[0] = 0
    """One network passes through all domains, so it needs every word from the start."""


class Srk(WordNetworkMethod[SrkSettings]):
    Settings = SrkSettings
    supported = ("alone", "knowledge")
    sequential = True
    network_: SrkNetwork

    def build(self) -> SrkNetwork:
        from lifesent.methods.neural.networks.srk_network import SrkNetwork

        return SrkNetwork(self.table_, self.settings)

    def fit(self, task: Task) -> Self:
        super().fit(task)
        if task.train:
            self.network_.end_task()
        return self
