"""Autograd wrappers for the CPU kernels: a recurrence is one node of the graph, not a dozen a step."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.autograd import Function

from lifesent.methods.neural.networks import kernels
from lifesent.methods.neural.networks.batch import Inputs, Segments
from lifesent.methods.neural.networks.products import rounded, uses_bfloat16

_KERNELS_BY_GATES = {3: (kernels.gru_forward, kernels.gru_backward), 4: (kernels.lstm_forward, kernels.lstm_backward)}


def scan(projected: Inputs, weight: Tensor, bias: Tensor, segments: Segments, direction: int) -> Tensor:
    """One direction of `nn.GRU` or `nn.LSTM`, given the inputs' share of the gates and the state's parameters."""
    return _Scan.apply(projected.rows, weight, bias, segments.step_sizes, *_order(projected, segments, direction))


def srk_scan(projected: Inputs, weight: Tensor, segments: Segments, leaky: bool) -> Tensor:
    step_sizes = np.array(segments.step_sizes)
    return _SrkScan.apply(projected.rows, weight, leaky, step_sizes, *_order(projected, segments, 0))


def pool(weights: Tensor, rows: Tensor, segments: Segments) -> Tensor:
    return _Pool.apply(weights, rows, segments)


def _order(projected: Inputs, segments: Segments, direction: int) -> tuple[np.ndarray, np.ndarray]:
    place = segments.visits[direction].numpy()
    return (place if projected.index is None else projected.index.numpy()[place]), place


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().contiguous().numpy()


def _by_gate(tensor: Tensor, hidden: int) -> np.ndarray:
    return _array(tensor).reshape(len(tensor), -1, hidden)


def _steps(sizes: list[int]) -> Iterator[tuple[int, int, int]]:
    return zip(np.cumsum([0, *sizes[:-1]]).tolist(), sizes, [*sizes[1:], 0], strict=True)


class _Scan(Function):
    @staticmethod
    def forward(
        ctx: Any, projected: Tensor, weight: Tensor, bias: Tensor, sizes: list[int], source: Any, place: Any
    ) -> Tensor:
        width, hidden = weight.shape
        gates = torch.empty(len(place), width)
        previous, saved, out = (torch.empty(len(place), hidden) for _ in range(3))
        previous[: sizes[0]] = saved[: sizes[0]] = 0
        buffers = (_by_gate(gates, hidden), previous.numpy(), saved.numpy())
        arguments = (
            source,
            place,
            _by_gate(projected, hidden),
            *buffers,
            out.numpy(),
            _array(bias).reshape(-1, hidden),
        )
        ctx.bfloat16 = uses_bfloat16(sizes[0], weight)
        weight = weight.bfloat16() if ctx.bfloat16 else weight
        step, transposed = _KERNELS_BY_GATES[width // hidden][0], weight.T.contiguous()
        for bounds, state, into in zip(_steps(sizes), previous.split(sizes), gates.split(sizes), strict=True):
            if ctx.bfloat16:
                into.copy_((rounded(state) @ transposed)[: len(state)])
            else:
                torch.mm(state, transposed, out=into)
            step(*bounds, *arguments)
        ctx.kept = (len(projected), weight, sizes, source, place, gates, previous, buffers)
        return out

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Any:
        rows, weight, sizes, source, place, gates, previous, buffers = ctx.kept
        # The kernels overwrite the buffers, so a second backward pass must fail rather than be wrong.
        del ctx.kept
        width, hidden = weight.shape
        d_projected, carry = torch.zeros(rows, width), torch.zeros(sizes[0], hidden)
        arguments = (source, place, _by_gate(d_projected, hidden), *buffers, _array(gradients[0]), carry.numpy())
        step = _KERNELS_BY_GATES[width // hidden][1]
        for bounds, d_gates in reversed(list(zip(_steps(sizes), gates.split(sizes), strict=True))):
            step(*bounds, *arguments)
            size = len(d_gates)
            if ctx.bfloat16:
                carry[:size].add_((rounded(d_gates) @ weight)[:size])
            else:
                carry[:size].addmm_(d_gates, weight)
        d_weight = (rounded(gates).T @ rounded(previous)).float() if ctx.bfloat16 else gates.T @ previous
        return d_projected, d_weight, gates.sum(dim=0), None, None, None


class _SrkScan(Function):
    @staticmethod
    def forward(
        ctx: Any, projected: Tensor, weight: Tensor, leaky: bool, sizes: Any, source: Any, place: Any
    ) -> Tensor:
        hidden = weight.shape[1]
        gates = torch.empty(len(place), 2 * hidden)
        previous, gated, candidates, out = (torch.empty(len(place), hidden) for _ in range(4))
        previous[: sizes[0]] = 0
        transposed = (_array(part.T) for part in weight.split(2 * hidden))
        buffers = (_by_gate(gates, hidden), previous.numpy(), gated.numpy(), candidates.numpy(), out.numpy())
        kernels.srk_forward(sizes, source, place, _by_gate(projected, hidden), *transposed, leaky, *buffers)
        ctx.kept = (len(projected), weight, leaky, (sizes, source, place), gates, previous, gated, candidates)
        return out

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Any:
        rows, weight, leaky, order, gates, previous, gated, candidates = ctx.kept
        del ctx.kept
        hidden = weight.shape[1]
        d_projected = torch.zeros(rows, 3 * hidden)
        weights = map(_array, weight.split(2 * hidden))
        buffers = (_by_gate(gates, hidden), previous.numpy(), candidates.numpy(), _array(gradients[0]))
        kernels.srk_backward(*order, _by_gate(d_projected, hidden), *weights, leaky, *buffers)
        return d_projected, torch.cat([gates.T @ previous, candidates.T @ gated]), None, None, None, None


class _Pool(Function):
    @staticmethod
    def forward(ctx: Any, weights: Tensor, rows: Tensor, segments: Segments) -> Tensor:
        ctx.kept = (segments.owner.numpy(), _array(weights), _array(rows))
        out = torch.zeros(weights.shape[1], len(segments), rows.shape[1])
        kernels.pool_forward(*ctx.kept, out.numpy())
        return out

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Any:
        _, weights, rows = ctx.kept
        d_weights, d_rows = torch.empty(weights.shape), torch.zeros(rows.shape)
        kernels.pool_backward(*ctx.kept, _array(gradients[0]), d_weights.numpy(), d_rows.numpy())
        return d_weights, d_rows, None
