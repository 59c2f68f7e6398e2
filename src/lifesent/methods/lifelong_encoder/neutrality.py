"""Whether a review takes a side at all, in a corpus that has a neutral class."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Self

import numpy as np

from lifesent.methods.contract import log_odds
from lifesent.methods.lifelong_encoder.head import Head
from lifesent.methods.lifelong_encoder.stack import Stack
from lifesent.storage.bundle import State
from lifesent.text.encoders.aspects import Passage


@dataclass(frozen=True)
class Neutrality:
    """A head that scores -1 for a neutral review and 1 for any other, stacked with how sure the model is of a side."""

    head: Head
    stack: Stack = field(default_factory=Stack)
    domains: tuple[str, ...] = ()
    """Those that have neutral labels. The others neither teach this head nor get that answer."""

    def taught(self, passages: Sequence[Passage], sided: np.ndarray, domains: Sequence[str]) -> Self:
        """A copy that has learned these reviews."""
        head = self.head.fork()
        head.add(passages, sided.astype(np.int64))
        return replace(self, head=head, domains=tuple(domains))

    def validated(self, passages: Sequence[Passage], sided: np.ndarray, p_positive: np.ndarray) -> Self:
        """A copy whose stack has met these validation reviews."""
        scores, labels = self.head.scores(passages), sided.astype(np.int8)
        return replace(self, stack=self.stack.extended(_sureness(p_positive), scores, labels, centre=0.0, share=1))

    def finds(self, passages: Sequence[Passage], p_positive: np.ndarray) -> np.ndarray:
        """Which reviews are more likely neutral than not."""
        return self.stack.log_odds(_sureness(p_positive), self.head.scores(passages)) < 0

    def get_state(self) -> State:
        return {"head": self.head.get_state(), "stack": asdict(self.stack), "domains": list(self.domains)}

    def restored(self, state: State) -> Self:
        head = self.head.fork()
        head.set_state(state["head"])
        return replace(self, head=head, stack=Stack(**state["stack"]), domains=tuple(state["domains"]))


def _sureness(p_positive: np.ndarray) -> np.ndarray:
    return np.log1p(np.abs(log_odds(p_positive)))
