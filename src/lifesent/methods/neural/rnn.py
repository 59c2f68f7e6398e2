"""The TSN paper's baseline: an LSTM, pooling, dropout and an output."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifesent.methods.neural.base import WordNetworkMethod
from lifesent.methods.neural.network_settings import RnnSettings

if TYPE_CHECKING:
    from lifesent.methods.neural.networks.network import Network


class Rnn(WordNetworkMethod[RnnSettings]):
    Settings = RnnSettings

    def build(self) -> Network:
        from lifesent.methods.neural.networks.student import StudentNetwork

        return StudentNetwork(self.table_, self.settings)
