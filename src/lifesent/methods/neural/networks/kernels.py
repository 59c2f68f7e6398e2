"""The element-wise parts of one recurrent step, compiled for the CPU.

Arrays named `gates`, `previous` and `saved` hold one row a token, in the order of `Segments.visits`. A step covers
the `size` rows from `start`; the first `continuing` of them go on to the next step. For the token in row `at`,
`source[at]` is its row of `projected`, the input's share of the gates, and `place[at]` is its row of `out`.
Backward kernels overwrite `gates` with its gradient, and `carry` holds each sequence's gradient of its state.
Each inner loop touches few arrays, because the compiler vectorises only those.
"""

from typing import Any

import numpy as np
from numba import float32, njit

from lifesent.methods.jit import cached_jit

Array = np.ndarray
kernel = cached_jit(fastmath={"contract", "arcp", "nsz"}, error_model="numpy")
summing_kernel = cached_jit(fastmath={"contract", "reassoc"})
ONE, TWO, LIMIT = float32(1), float32(2), float32(18)
LEAK, KNEE = float32(0.01), float32(0.9)


@njit(inline="always")
def sigmoid(x: Any) -> Any:
    """Within 1e-6. The library's exp does not vectorise, so exp(-x) is a Taylor series of exp(-x / 32), to the 32nd."""
    x = LIMIT if x > LIMIT else x
    x = -LIMIT if x < -LIMIT else x
    y = x * float32(-1 / 32)
    e = float32(1 / 24) + y * (float32(1 / 120) + y * float32(1 / 720))
    e = ONE + y * (ONE + y * (float32(1 / 2) + y * (float32(1 / 6) + y * e)))
    e *= e
    e *= e
    e *= e
    e *= e
    return ONE / (ONE + e * e)


@njit(inline="always")
def tanh(x: Any) -> Any:
    return TWO * sigmoid(TWO * x) - ONE


@kernel
def gru_forward(
    start: int, size: int, continuing: int, source: Array, place: Array, projected: Array,
    gates: Array, previous: Array, saved: Array, out: Array, bias: Array,
) -> None:  # fmt: skip
    """Gates: reset, update, and the state's share of the candidate. Saved: the candidate."""
    hidden = out.shape[1]
    for i in range(size):
        at = start + i
        row, to = source[at], place[at]
        for gate in range(2):
            for j in range(hidden):
                gates[at, gate, j] = sigmoid(gates[at, gate, j] + bias[gate, j] + projected[row, gate, j])
        for j in range(hidden):
            gates[at, 2, j] += bias[2, j]
        for j in range(hidden):
            saved[at, j] = tanh(projected[row, 2, j] + gates[at, 0, j] * gates[at, 2, j])
        for j in range(hidden):
            out[to, j] = saved[at, j] + gates[at, 1, j] * (previous[at, j] - saved[at, j])
        if i < continuing:
            for j in range(hidden):
                previous[at + size, j] = out[to, j]


@kernel
def gru_backward(
    start: int, size: int, continuing: int, source: Array, place: Array, d_projected: Array,
    gates: Array, previous: Array, saved: Array, d_out: Array, carry: Array,
) -> None:  # fmt: skip
    hidden = d_out.shape[1]
    d_candidate, d_update = np.empty(hidden, np.float32), np.empty(hidden, np.float32)
    for i in range(size):
        at = start + i
        row, to = source[at], place[at]
        for j in range(hidden):
            carry[i, j] += d_out[to, j]
        for j in range(hidden):
            update, candidate = gates[at, 1, j], saved[at, j]
            d_candidate[j] = carry[i, j] * (ONE - update) * (ONE - candidate * candidate)
            d_update[j] = carry[i, j] * (previous[at, j] - candidate) * update * (ONE - update)
        for j in range(hidden):
            carry[i, j] *= gates[at, 1, j]
        for j in range(hidden):
            reset = gates[at, 0, j]
            gates[at, 0, j] = d_candidate[j] * gates[at, 2, j] * reset * (ONE - reset)
            gates[at, 2, j] = d_candidate[j] * reset
        for j in range(hidden):
            gates[at, 1, j] = d_update[j]
        for gate in range(2):
            for j in range(hidden):
                d_projected[row, gate, j] += gates[at, gate, j]
        for j in range(hidden):
            d_projected[row, 2, j] += d_candidate[j]


@kernel
def lstm_forward(
    start: int, size: int, continuing: int, source: Array, place: Array, projected: Array,
    gates: Array, previous: Array, saved: Array, out: Array, bias: Array,
) -> None:  # fmt: skip
    """Gates: input, forget, candidate, output. Saved: the cell before the step."""
    hidden = out.shape[1]
    cell = np.empty(hidden, np.float32)
    for i in range(size):
        at = start + i
        row, to = source[at], place[at]
        for gate in (0, 1, 3):
            for j in range(hidden):
                gates[at, gate, j] = sigmoid(gates[at, gate, j] + bias[gate, j] + projected[row, gate, j])
        for j in range(hidden):
            gates[at, 2, j] = tanh(gates[at, 2, j] + bias[2, j] + projected[row, 2, j])
        for j in range(hidden):
            cell[j] = gates[at, 1, j] * saved[at, j] + gates[at, 0, j] * gates[at, 2, j]
        for j in range(hidden):
            out[to, j] = gates[at, 3, j] * tanh(cell[j])
        if i < continuing:
            for j in range(hidden):
                previous[at + size, j] = out[to, j]
            for j in range(hidden):
                saved[at + size, j] = cell[j]


@kernel
def lstm_backward(
    start: int, size: int, continuing: int, source: Array, place: Array, d_projected: Array,
    gates: Array, previous: Array, saved: Array, d_out: Array, carry: Array,
) -> None:  # fmt: skip
    """A row of `saved` is overwritten with its gradient, which the step before reads."""
    hidden = d_out.shape[1]
    squashed, d_state, d_cell = np.empty(hidden, np.float32), np.empty(hidden, np.float32), np.empty(hidden, np.float32)
    for i in range(size):
        at = start + i
        row, to = source[at], place[at]
        for j in range(hidden):
            squashed[j] = tanh(gates[at, 1, j] * saved[at, j] + gates[at, 0, j] * gates[at, 2, j])
        for j in range(hidden):
            d_state[j] = carry[i, j] + d_out[to, j]
            carry[i, j] = 0
        for j in range(hidden):
            output = gates[at, 3, j]
            d_cell[j] = d_state[j] * output * (ONE - squashed[j] * squashed[j])
            gates[at, 3, j] = d_state[j] * squashed[j] * output * (ONE - output)
        if i < continuing:
            for j in range(hidden):
                d_cell[j] += saved[at + size, j]
        for j in range(hidden):
            forget = gates[at, 1, j]
            gates[at, 1, j] = d_cell[j] * saved[at, j] * forget * (ONE - forget)
            saved[at, j] = d_cell[j] * forget
        for j in range(hidden):
            admit, candidate = gates[at, 0, j], gates[at, 2, j]
            gates[at, 0, j] = d_cell[j] * candidate * admit * (ONE - admit)
            gates[at, 2, j] = d_cell[j] * admit * (ONE - candidate * candidate)
        for gate in range(4):
            for j in range(hidden):
                d_projected[row, gate, j] += gates[at, gate, j]


@kernel
def srk_forward(
    step_sizes: Array, source: Array, place: Array, projected: Array, gate_weight: Array, candidate_weight: Array,
    leaky: bool, gates: Array, previous: Array, gated: Array, candidates: Array, out: Array,
) -> None:  # fmt: skip
    """All steps of a GRU that resets before its matmul. Gates: reset, update. `gated` is reset × previous."""
    hidden, start = out.shape[1], 0
    for step, size in enumerate(step_sizes):
        end, continuing = start + size, step_sizes[step + 1] if step + 1 < len(step_sizes) else 0
        np.dot(previous[start:end], gate_weight, gates[start:end].reshape(size, 2 * hidden))
        for at in range(start, end):
            row = source[at]
            for gate in range(2):
                for j in range(hidden):
                    gates[at, gate, j] = sigmoid(gates[at, gate, j] + projected[row, gate, j])
            for j in range(hidden):
                gated[at, j] = gates[at, 0, j] * previous[at, j]
        np.dot(gated[start:end], candidate_weight, candidates[start:end])
        for at in range(start, end):
            row, to = source[at], place[at]
            for j in range(hidden):
                total = candidates[at, j] + projected[row, 2, j]
                candidates[at, j] = min(max(LEAK * total, total), KNEE + LEAK * total) if leaky else tanh(total)
            for j in range(hidden):
                out[to, j] = candidates[at, j] + gates[at, 1, j] * (previous[at, j] - candidates[at, j])
            if at - start < continuing:
                for j in range(hidden):
                    previous[at + size, j] = out[to, j]
        start = end


@kernel
def srk_backward(
    step_sizes: Array, source: Array, place: Array, d_projected: Array, gate_weight: Array, candidate_weight: Array,
    leaky: bool, gates: Array, previous: Array, candidates: Array, d_out: Array,
) -> None:  # fmt: skip
    """Overwrites `gates` and `candidates` with the gradients of their sums."""
    hidden, end = d_out.shape[1], len(source)
    carry, scratch = np.zeros((step_sizes[0], hidden), np.float32), np.empty((step_sizes[0], hidden), np.float32)
    for size in step_sizes[::-1]:
        start = end - size
        for i in range(size):
            at = start + i
            to = place[at]
            for j in range(hidden):
                scratch[i, j] = carry[i, j] + d_out[to, j]
            for j in range(hidden):
                carry[i, j] = scratch[i, j] * gates[at, 1, j]
            for j in range(hidden):
                update, value = gates[at, 1, j], candidates[at, j]
                slope = (LEAK if (value < 0) | (value > KNEE / (ONE - LEAK)) else ONE) if leaky else ONE - value * value
                gates[at, 1, j] = scratch[i, j] * (previous[at, j] - value) * update * (ONE - update)
                candidates[at, j] = scratch[i, j] * (ONE - update) * slope
        np.dot(candidates[start:end], candidate_weight, scratch[:size])
        for i in range(size):
            at = start + i
            row = source[at]
            for j in range(hidden):
                reset = gates[at, 0, j]
                carry[i, j] += scratch[i, j] * reset
                gates[at, 0, j] = scratch[i, j] * previous[at, j] * reset * (ONE - reset)
            for gate in range(2):
                for j in range(hidden):
                    d_projected[row, gate, j] += gates[at, gate, j]
            for j in range(hidden):
                d_projected[row, 2, j] += candidates[at, j]
        np.dot(gates[start:end].reshape(size, 2 * hidden), gate_weight, scratch[:size])
        for i in range(size):
            for j in range(hidden):
                carry[i, j] += scratch[i, j]
        end = start


@kernel
def pool_forward(owner: Array, weights: Array, rows: Array, out: Array) -> None:
    """out[k, owner[t]] += weights[t, k] × rows[t]."""
    for t in range(len(rows)):
        sequence = owner[t]
        for k in range(weights.shape[1]):
            weight = weights[t, k]
            for j in range(rows.shape[1]):
                out[k, sequence, j] += weight * rows[t, j]


@summing_kernel
def pool_backward(owner: Array, weights: Array, rows: Array, d_out: Array, d_weights: Array, d_rows: Array) -> None:
    for t in range(len(rows)):
        sequence = owner[t]
        for k in range(weights.shape[1]):
            weight, total = weights[t, k], float32(0)
            for j in range(rows.shape[1]):
                d_rows[t, j] += weight * d_out[k, sequence, j]
                total += rows[t, j] * d_out[k, sequence, j]
            d_weights[t, k] = total
