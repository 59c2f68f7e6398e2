"""Each fast path against the plain PyTorch path that GPUs take."""

import numpy as np
import pytest
import torch

from lifesent.methods.neural.networks import kernels, layers
from lifesent.methods.neural.networks.batch import Inputs, Segments
from lifesent.methods.neural.networks.srk_network import SrkGru

LENGTHS = np.array([3, 1, 7, 7, 2, 12])
TOKENS = int(LENGTHS.sum())


def srk_gru(leaky):
    cell = SrkGru(5, 9, leaky)
    for weight in cell.parameters():
        torch.nn.init.normal_(weight, std=0.5)
    return cell


LAYERS = {
    "bi-gru": lambda: layers.bi_gru(5, 9),
    "lstm": lambda: layers.Recurrent(torch.nn.LSTM(5, 9)),
    "bi-lstm": lambda: layers.Recurrent(torch.nn.LSTM(5, 17, bidirectional=True)),
    "srk-tanh": lambda: srk_gru(False),
    "srk-leaky": lambda: srk_gru(True),
}


def both_ways(monkeypatch, compute, leaves):
    results = []
    for compiled in (True, False):
        monkeypatch.setattr(layers, "HAS_COMPILER", compiled)
        output = compute()
        direction = torch.randn(output.shape, generator=torch.Generator().manual_seed(1))
        results.append([output, *torch.autograd.grad((output * direction).sum(), leaves)])
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("name", LAYERS)
@pytest.mark.parametrize("form", ["dense", "indexed", "with extra columns"])
def test_recurrences_give_the_same_states_and_gradients(name, form, monkeypatch):
    torch.manual_seed(0)
    layer, segments = LAYERS[name](), Segments(LENGTHS, torch.device("cpu"))
    extra = torch.randn(TOKENS, 2) if form == "with extra columns" else None
    rows = torch.randn(TOKENS if form == "dense" else 6, 5 if extra is None else 3, requires_grad=True)
    inputs = Inputs(rows, None if form == "dense" else torch.randint(6, (TOKENS,)), extra)
    both_ways(monkeypatch, lambda: layer(inputs, segments), [rows, *layer.parameters()])


def test_weighted_sums_give_the_same_values_and_gradients(monkeypatch):
    torch.manual_seed(0)
    weights, rows = torch.rand(TOKENS, 2, requires_grad=True), torch.randn(TOKENS, 11, requires_grad=True)
    segments = Segments(LENGTHS, torch.device("cpu"))
    both_ways(monkeypatch, lambda: layers.weighted_sums(weights, rows, segments), [weights, rows])


def test_the_compiled_sigmoid_is_within_a_millionth():
    points = np.concatenate([np.linspace(-25, 25, 2001), [-1e30, 1e30]]).astype(np.float32)
    assert [kernels.sigmoid(x) for x in points] == pytest.approx(torch.tensor(points).sigmoid().tolist(), abs=1e-6)
