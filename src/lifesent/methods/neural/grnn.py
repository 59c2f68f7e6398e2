"""Conv-GRNN and LSTM-GRNN (Tang et al., 2015)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifesent.methods.neural.base import WordNetworkMethod
from lifesent.methods.neural.network_settings import NetworkSettings

if TYPE_CHECKING:
    from lifesent.methods.neural.networks.network import Network


class ConvGrnn(WordNetworkMethod[NetworkSettings]):
    Settings = NetworkSettings

    def build(self) -> Network:
        from lifesent.methods.neural.networks.grnn_network import ConvolvedSentences, GrnnNetwork

        return GrnnNetwork(self.table_, self.settings, ConvolvedSentences)


class LstmGrnn(WordNetworkMethod[NetworkSettings]):
    Settings = NetworkSettings

    def build(self) -> Network:
        from lifesent.methods.neural.networks.grnn_network import GrnnNetwork, LstmSentences

        return GrnnNetwork(self.table_, self.settings, LstmSentences)
