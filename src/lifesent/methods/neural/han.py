"""The hierarchical attention network of Yang et al. (2016)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifesent.methods.neural.base import WordNetworkMethod
from lifesent.methods.neural.network_settings import NetworkSettings

if TYPE_CHECKING:
    from lifesent.methods.neural.networks.network import Network


class Han(WordNetworkMethod[NetworkSettings]):
    Settings = NetworkSettings

    def build(self) -> Network:
        from lifesent.methods.neural.networks.han_network import HanNetwork

        return HanNetwork(self.table_, self.settings)
