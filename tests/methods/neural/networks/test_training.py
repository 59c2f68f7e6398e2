from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from lifesent.errors import LifesentError
from lifesent.methods.neural.networks import layers, training
from lifesent.methods.neural.networks.batch import Batch, Inputs, Segments
from lifesent.methods.neural.networks.grnn_network import ConvolvedSentences
from lifesent.text.pretrained import load_encoder
from support.toy import tiny, tiny_encoder, toy_reviews, toy_task

TASK = toy_task()


class Killed(Exception):
    pass


@pytest.fixture
def epochs(monkeypatch):
    """Records the size of each epoch's batches, and dies at the end of the epoch numbered `die_in`."""

    class Epochs(list):
        die_in = None

    seen, run_epoch = Epochs(), training.run_epoch

    def recording(network, batches, *rest):
        batches = list(batches)
        seen.append([len(batch.words_in_reviews) for batch in batches])
        run_epoch(network, batches, *rest)
        if len(seen) == seen.die_in:
            raise Killed

    monkeypatch.setattr(training, "run_epoch", recording)
    return seen


@pytest.mark.parametrize(("name", "settings"), [("blan-plus", {"schedule": "triangular"}), ("tsn", {}), ("srk", {})])
def test_a_killed_run_loses_one_epoch_and_ends_as_an_unbroken_one(name, settings, epochs, tmp_path):
    def fit(task):
        return tiny(name, epochs=4, **settings).fit(task).predict_proba(TASK.validation)

    resumable, epochs.die_in = replace(TASK, checkpoints=tmp_path), 3
    with pytest.raises(Killed):
        fit(resumable)
    resumed, again = fit(resumable), fit(resumable)
    assert len(epochs) == 4 + 1
    assert np.array_equal(resumed, fit(TASK))
    assert np.array_equal(resumed, again)


def test_checkpoints_are_keyed_by_seed_settings_and_data(epochs, tmp_path):
    task = replace(TASK, checkpoints=tmp_path)
    relabelled = replace(task, train=[replace(task.train[0], label=1), *task.train[1:]])
    for settings, given in (({}, task), ({"seed": 1}, task), ({"dropout": 0.2}, task), ({}, relabelled), ({}, task)):
        tiny("han", epochs=1, **settings).fit(given)
    assert len(epochs) == 4


def test_a_short_last_batch_is_trained_on(epochs):
    tiny("han", epochs=1, batch_size=32).fit(TASK)
    assert sorted(epochs[0]) == [1, 32]


def test_early_stopping_keeps_the_best_epoch(epochs):
    contrary = replace(TASK, validation=[replace(one, label=1 - one.label) for one in TASK.validation])
    stopped = tiny("han", patience=2, min_steps=0).fit(contrary)
    assert len(epochs) == 3
    first = tiny("han", epochs=1).fit(contrary)
    assert np.array_equal(stopped.predict_proba(TASK.train), first.predict_proba(TASK.train))


def test_fitting_leaves_pytorchs_random_state_alone():
    before = torch.get_rng_state()
    tiny("han", epochs=1).fit(TASK)
    assert torch.equal(torch.get_rng_state(), before)


def test_tuning_moves_only_the_vectors_of_words_in_the_training_text():
    model = tiny("rnn", epochs=1, min_count=0).fit(toy_task([one for one in TASK.train if "box" not in one.tokens]))
    moved = (model.network_.get_weights()["words.weight"] != model.table_).any(axis=1)
    assert moved[model.vocabulary_.ids(["box", "great"])].tolist() == [False, True]


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_asking_for_a_missing_gpu_is_an_error():
    with pytest.raises(LifesentError, match="no GPU"):
        tiny("han", device="cuda").fit(TASK)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
@pytest.mark.parametrize("cuda_graphs", [False, True])
def test_a_gpu_trains_as_the_cpu_does(cuda_graphs):
    cpu, gpu = (
        tiny("blan", epochs=4, dropout=0.0, device=device, cuda_graphs=cuda_graphs).fit(TASK).predict_proba(TASK.train)
        for device in ("cpu", "cuda")
    )
    assert gpu == pytest.approx(cpu, abs=0.05)


@pytest.mark.parametrize("name", ["blan-plus", "han", "conv-grnn", "lstm-grnn", "srk", "tsn"])
def test_the_gpu_path_never_reads_a_value_back_within_a_step(name, monkeypatch):
    class NoReading(TorchDispatchMode):
        def __torch_dispatch__(self, function, types, arguments=(), options=None):
            name = function.overloadpacket.__name__
            assert name not in ("nonzero", "_unique2", "bincount")
            # The only integers that are read are a packed sequence's step sizes, which stay on the host.
            assert name != "_local_scalar_dense" or arguments[0].dtype == torch.int64
            return function(*arguments, **(options or {}))

    monkeypatch.setattr(layers, "HAS_COMPILER", False)
    model = tiny(name, epochs=1).fit(TASK)
    examples = replace(model.encode(TASK.train), reviews={"targets": np.ones(33), "weights": np.ones(33)})
    with NoReading():
        model.network_.train().loss(Batch(examples, torch.device("cpu"))).backward()


def test_the_encoder_takes_no_kernels_from_the_hub():
    assert not load_encoder(tiny_encoder())[1].use_kernels


def test_srk_freezes_the_most_used_four_fifths_after_its_first_task():
    model = tiny("srk", epochs=2).fit(TASK)
    before = model.network_.get_weights()
    after = model.fit(toy_task(toy_reviews("mugs", seed=3))).network_.get_weights()
    for weight, usage, count in (("from_input", "input_usage", 9), ("from_state", "state_usage", 6)):
        frozen = np.flatnonzero((before[f"retention.{weight}"] == after[f"retention.{weight}"]).all(axis=0))
        assert set(frozen) == set(np.argsort(-before[f"{usage}.total"])[:count])
        assert (before[f"features.{weight}"] != after[f"features.{weight}"]).any(axis=0).all()


def test_the_convolution_of_the_mean_window_equals_the_mean_of_the_convolutions():
    layer, lengths = ConvolvedSentences(4, 3), [1, 2, 3, 6]
    words = torch.randn(sum(lengths), 4)
    expected = []
    for sentence in words.split(lengths):
        widths = [
            torch.stack([linear(sentence[at : at + width].flatten()) for at in range(len(sentence) - width + 1)])
            for width, linear in enumerate(layer.filters[: len(sentence)], start=1)
        ]
        expected.append(torch.stack([windows.mean(dim=0).tanh() for windows in widths]).mean(dim=0))
    segments = Segments(np.array(lengths), torch.device("cpu"))
    torch.testing.assert_close(layer(Inputs(words), segments), torch.stack(expected))
