"""Training with bfloat16 products. PyTorch imitates them on any processor, so these tests run on all."""

import numpy as np
import pytest
import torch

from lifesent.methods.neural.networks import devices, layers, products
from lifesent.methods.neural.networks.batch import Inputs, Segments
from support.toy import tiny, toy_reviews, toy_task

TEST = toy_reviews(seed=3)


@pytest.fixture(autouse=True)
def small_products_count(monkeypatch):
    monkeypatch.setattr(products, "_LEAST_MULTIPLICATIONS", 0)


def trained(monkeypatch, name, *, has_instructions, checkpoints=None, **settings):
    monkeypatch.setattr(devices, "cpu_has_bfloat16", lambda: has_instructions)
    return tiny(name, epochs=3, device="cpu", **settings).fit(toy_task(checkpoints=checkpoints))


@pytest.mark.parametrize("cell", [torch.nn.GRU, torch.nn.LSTM])
def test_states_and_gradients_differ_only_by_rounding(cell):
    torch.manual_seed(0)
    # So many sequences that the steps, too, are padded.
    segments = Segments(np.random.default_rng(0).integers(1, 9, 37), torch.device("cpu"))
    layer, attention = layers.Recurrent(cell(5, 9, bidirectional=True)), layers.SelfAttention(18)
    rows, direction = torch.randn(len(segments.owner), 5, requires_grad=True), torch.randn(37, 18)

    def results(bfloat16):
        with products.multiplying(bfloat16=bfloat16):
            states = layer(Inputs(rows), segments)
            output = layers.weighted_sums(attention(states, segments), states, segments)[0]
        leaves = [rows, *layer.parameters(), attention.hidden.weight]
        return [output, *torch.autograd.grad((output * direction).sum(), leaves)]

    for exact, rounded in zip(results(False), results(True), strict=True):
        assert 0 < (exact - rounded).norm() < 0.02 * exact.norm()


def test_padding_leaves_few_shapes_and_little_waste():
    sizes = {size: len(products.rounded(torch.ones(size, 1))) for size in range(1, 5000)}
    assert len(set(sizes.values())) < 100
    assert all(size <= padded <= size * 1.125 for size, padded in sizes.items())


@pytest.mark.parametrize("name", ["blan", "blan-plus", "han", "tsn", "lstm-grnn", "srk"])
def test_a_network_learns_nearly_the_same_and_predicts_alike_anywhere(monkeypatch, name):
    exact = trained(monkeypatch, name, has_instructions=True).predict_proba(TEST)
    model = trained(monkeypatch, name, has_instructions=True, cpu_bfloat16=True)
    rounded = model.predict_proba(TEST)
    assert model.trains_in_bfloat16()
    assert 0 < np.abs(exact - rounded).mean() < 0.02
    monkeypatch.setattr(devices, "cpu_has_bfloat16", lambda: False)
    np.testing.assert_array_equal(model.predict_proba(TEST), rounded)


def test_a_processor_without_the_instructions_trains_in_float32_whatever_another_left(monkeypatch, tmp_path):
    exact = trained(monkeypatch, "han", has_instructions=False).predict_proba(TEST)
    trained(monkeypatch, "han", has_instructions=True, checkpoints=tmp_path, cpu_bfloat16=True)
    model = trained(monkeypatch, "han", has_instructions=False, checkpoints=tmp_path, cpu_bfloat16=True)
    assert not model.trains_in_bfloat16()
    np.testing.assert_array_equal(model.predict_proba(TEST), exact)
