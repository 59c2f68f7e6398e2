"""The precision of the large matrix products, which take most of a CPU's time in training."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import torch
from torch import Tensor
from torch.nn import functional

_LEAST_MULTIPLICATIONS = 1 << 20
"""A smaller product is done in float32 before its factors could be rounded."""
_in_bfloat16 = ContextVar("in_bfloat16", default=False)


def cpu_has_bfloat16() -> bool:
    """Whether the processor has instructions for it. PyTorch's imitation on the others is slower than float32."""
    # An older PyTorch cannot say.
    capabilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


@contextmanager
def multiplying(*, bfloat16: bool) -> Iterator[None]:
    token = _in_bfloat16.set(bfloat16)
    try:
        yield
    finally:
        _in_bfloat16.reset(token)


def uses_bfloat16(rows: int, weight: Tensor) -> bool:
    """Whether to multiply this many rows by `weight` in bfloat16."""
    return _in_bfloat16.get() and rows * weight.numel() >= _LEAST_MULTIPLICATIONS


def rounded(rows: Tensor) -> Tensor:
    """The rows in bfloat16, with up to an eighth more that are zero.

    PyTorch compiles a bfloat16 product for each shape and keeps a thousand, so the shapes must be few.
    """
    step = 1 << max(len(rows).bit_length() - 4, 0)
    padding = -len(rows) % step
    return functional.pad(rows.bfloat16(), (0, 0, 0, padding)) if padding else rows.bfloat16()


def linear(rows: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """A linear layer's output, in the type in which it was multiplied."""
    if not uses_bfloat16(len(rows), weight):
        return functional.linear(rows, weight, bias)
    return functional.linear(rounded(rows), weight.bfloat16(), None if bias is None else bias.bfloat16())[: len(rows)]
