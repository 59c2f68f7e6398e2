"""TSN (Chen et al., "A Novel Teacher-Student Network"), in which naive Bayes teaches a network, and its baseline."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lifesent.config import Count
from lifesent.methods.neural.base import WordNetworkMethod
from lifesent.methods.neural.network_settings import RnnSettings

if TYPE_CHECKING:
    from lifesent.methods.neural.networks.network import Network


class Rnn(WordNetworkMethod[RnnSettings]):
    """The baseline: an LSTM, pooling, dropout and an output."""

    Settings = RnnSettings

    def build(self) -> Network:
        from lifesent.methods.neural.networks.student import StudentNetwork

        return StudentNetwork(self.table_, self.settings)


class TsnSettings(RnnSettings):
    teacher: str | None = "nb-chi2"
    kernel_size: Count = 3
    """How many neighbouring dimensions of a word's vector the convolution reads."""
    filters: Count = 1


class Tsn(WordNetworkMethod[TsnSettings]):
    """The same after a convolution, and with a teacher."""

    Settings = TsnSettings

    def build(self) -> Network:
        from lifesent.methods.neural.networks.student import StudentNetwork, VectorConvolution

        convolution = VectorConvolution(self.settings.kernel_size, self.settings.filters)
        return StudentNetwork(self.table_, self.settings, convolution)
