"""The GPU path, as far as made-up GPUs can take it."""

from contextlib import nullcontext

import pytest
import torch

from lifesent.compute.gpus import seat_on_one_of
from lifesent.errors import LifesentError
from lifesent.methods.neural.network_settings import TrainingSettings
from lifesent.methods.neural.networks import devices
from lifesent.methods.neural.networks.devices import running
from support.toy import tiny, toy_task

OLD, NEW = (6, 1), (8, 9)
MATMUL = torch.backends.cuda.matmul


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(*capabilities, built_for=("sm_75", "sm_86")):
        answers = {
            "is_available": lambda: True,
            "device_count": lambda: len(capabilities),
            "current_device": lambda: 0,
            "get_device_name": lambda gpu: f"GPU {gpu}",
            "get_device_capability": capabilities.__getitem__,
            "get_arch_list": lambda: built_for,
            "device": nullcontext,
        }
        for name, answer in answers.items():
            monkeypatch.setattr(torch.cuda, name, answer)
        devices._supported_gpus.cache_clear()

    yield plug_in
    devices._supported_gpus.cache_clear()


def chosen(**settings):
    with running(TrainingSettings(**settings)) as device:
        return str(device)


@pytest.mark.parametrize(
    ("capability", "built_for", "expected"),
    [
        (NEW, ["sm_86"], "cuda:0"),
        ((8, 0), ["sm_86"], "cpu"),
        (OLD, ["sm_75", "compute_75"], "cpu"),
        ((12, 0), ["sm_90a", "sm_100"], "cpu"),
        ((12, 0), ["sm_90", "compute_90"], "cuda:0"),
        ((9, 0), ["gfx90a"], "cuda:0"),
    ],
)
def test_auto_takes_a_gpu_only_if_the_build_has_kernels_for_it(plug_in, caplog, capability, built_for, expected):
    plug_in(capability, built_for=built_for)
    assert chosen() == expected
    assert ("not built for the GPU 0" in caplog.text) == (expected == "cpu")


def test_asking_for_an_unsupported_gpu_is_an_error(plug_in):
    plug_in(OLD)
    with pytest.raises(LifesentError, match="no GPU that it supports"):
        tiny("han", device="cuda").fit(toy_task())


def test_a_network_runs_on_the_gpu_of_its_seat(plug_in):
    plug_in(OLD, NEW, NEW)
    assert tiny("han").gpus() == {1: "GPU 1", 2: "GPU 2"}
    assert tiny("han", device="cpu").gpus() == {}
    with seat_on_one_of([2], 1):
        assert (chosen(), chosen(device="cpu")) == ("cuda:2", "cpu")
    assert chosen() == "cuda:1"


@pytest.mark.parametrize(
    ("gpu", "own", "used"),
    [(NEW, "none", "tf32"), (NEW, "ieee", "ieee"), (NEW, "tf32", "tf32"), (OLD, "tf32", "tf32")],
)
def test_the_host_programs_precision_is_kept(plug_in, request, gpu, own, used):
    plug_in(gpu)
    request.addfinalizer(lambda: setattr(MATMUL, "fp32_precision", "none"))
    MATMUL.fp32_precision = own
    with running(TrainingSettings()):
        assert MATMUL.fp32_precision == used
    assert MATMUL.fp32_precision == own


def test_validation_and_prediction_leave_recurrent_weights_where_a_graph_recorded_them(monkeypatch):
    flattened = []
    monkeypatch.setattr(torch.nn.RNNBase, "flatten_parameters", lambda layer: flattened.append(layer))
    task = toy_task()
    tiny("han", epochs=2, device="cpu").fit(task).predict(task.validation)
    assert len(flattened) == len(set(flattened)) == 2
