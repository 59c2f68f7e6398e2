"""Texts to Arrow and numbers back. Arrow's own conversions would import pandas, which takes longer than the work."""

from collections.abc import Sequence
from typing import Any

import numpy as np


def as_arrow(joined: bytes, pieces: Sequence[bytes]) -> Any:
    """An array of strings from UTF-8, which is cut where the `pieces` of its length end."""
    import pyarrow as pa

    offsets = np.append(0, np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces))))
    return pa.LargeStringArray.from_buffers(len(pieces), pa.py_buffer(offsets), pa.py_buffer(joined))


def as_numpy(numbers: Any) -> np.ndarray:
    """From a new array of whole numbers without nulls, none of them negative."""
    return np.frombuffer(numbers.buffers()[1] or b"", f"i{numbers.type.bit_width // 8}", len(numbers))
