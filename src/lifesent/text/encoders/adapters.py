"""Adapters: small changes to an encoder's matrices, trained once on other reviews and merged as it is built."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from lifesent.errors import LifesentError
from lifesent.storage.bundle import has_bundle, load_bundle, save_bundle, state_checksum

PACKAGED = Path(__file__).resolve().parents[2] / "packaged/adapters"
"""Users' models name these, so one that has been released never changes. Its successor gets the next number."""
_KIND = "adapter"


@dataclass(frozen=True)
class Adapter:
    """For some of an encoder's matrices, two thin ones whose product is added to it."""

    weights_sha256: str
    """Of the weights that it was trained on, and no others."""
    corpora: list[str]
    """The public corpora of which it has read reviews."""
    factors: dict[str, list[np.ndarray]]
    """By a matrix's name in `transformers`: shapes (outputs, rank) and (rank, inputs)."""

    @classmethod
    def named(cls, name: str) -> Self:
        """One of the package's, or the one in this folder."""
        for folder in (PACKAGED / name, Path(name).expanduser()):
            if has_bundle(folder, _KIND):
                return cls(**load_bundle(folder, _KIND))
        known = ", ".join(sorted(index.parent.name for index in PACKAGED.glob(f"*/{_KIND}.json")))
        raise LifesentError(f"There is no adapter {name}. Give its folder, or one of this version's: {known}.")

    @property
    def checksum(self) -> str:
        """Of what it changes, wherever it is saved."""
        return state_checksum(self.factors)

    def merged(self, name: str, matrix: np.ndarray) -> np.ndarray:
        """One of the encoder's tensors, with any change that it has here."""
        if name not in self.factors:
            return matrix
        up, down = (factor.astype(np.float64) for factor in self.factors[name])
        return (matrix + up @ down).astype(matrix.dtype)

    def save(self, folder: Path) -> None:
        save_bundle(folder, _KIND, asdict(self), compress=True)
