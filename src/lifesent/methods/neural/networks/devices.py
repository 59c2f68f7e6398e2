"""Which device a network runs on, and PyTorch's process-wide state, borrowed and given back."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache

import torch

from lifesent.compute.gpus import assigned_gpu
from lifesent.errors import LifesentError
from lifesent.methods.neural.network_settings import TrainingSettings
from lifesent.methods.neural.networks.products import cpu_has_bfloat16

logger = logging.getLogger(__name__)


def gpus_for(settings: TrainingSettings) -> dict[int, str]:
    """The names of the GPUs that these settings may use, by number."""
    return {} if settings.device == "cpu" else _supported_gpus()


def choose_device(settings: TrainingSettings) -> torch.device:
    """The CPU or a GPU, by the settings. A model that was trained on a GPU still runs where there is none."""
    gpus = gpus_for(settings)
    if not gpus:
        return torch.device("cpu")
    preferred = (assigned_gpu.get(), torch.cuda.current_device(), *gpus)
    return torch.device("cuda", next(gpu for gpu in preferred if gpu in gpus))


def trains_in_bfloat16(settings: TrainingSettings) -> bool:
    return settings.cpu_bfloat16 and not gpus_for(settings) and cpu_has_bfloat16()


def require_device(settings: TrainingSettings) -> None:
    if settings.device == "cuda" and not gpus_for(settings):
        raise LifesentError(
            f"device is cuda, but PyTorch {torch.__version__} finds no GPU that it supports. "
            "Install a build for your GPU, or set device to auto or cpu."
        )


@cache
def _supported_gpus() -> dict[int, str]:
    gpus = {}
    for gpu in range(torch.cuda.device_count() if torch.cuda.is_available() else 0):
        name = torch.cuda.get_device_name(gpu)
        if _has_kernels_for(torch.cuda.get_device_capability(gpu)):
            gpus[gpu] = name
        else:
            logger.warning("PyTorch %s was not built for the %s, so that GPU is not used.", torch.__version__, name)
    return gpus


def _has_kernels_for(capability: tuple[int, int]) -> bool:
    """Whether PyTorch supports a GPU. Machine code (sm) runs within its generation, and PTX on any later."""
    targets = re.findall(r"(sm|compute)_(\d+)(\d)", " ".join(torch.cuda.get_arch_list()))
    # AMD's builds name their targets otherwise.
    return not targets or any(
        (int(major), int(minor)) <= capability and (kind == "compute" or int(major) == capability[0])
        for kind, major, minor in targets
    )


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        yield


@contextmanager
def running(settings: TrainingSettings) -> Iterator[torch.device]:
    """Yield the device to use."""
    device, threads = choose_device(settings), torch.get_num_threads()
    torch.set_num_threads(settings.threads)
    # Gradients fade along a sequence, and many processors are slow on the tiniest floats.
    torch.set_flush_denormal(True)
    try:
        with _on_gpu(device) if device.type == "cuda" else nullcontext():
            yield device
    finally:
        torch.set_num_threads(threads)
        torch.set_flush_denormal(False)


@contextmanager
def _on_gpu(device: torch.device) -> Iterator[None]:
    """Streams and graphs belong to the current GPU. Matmuls use TF32, unless the host program has chosen."""
    matmul = torch.backends.cuda.matmul
    # PyTorch has this setting from 2.9 on. Its older getter raises once a program has used it.
    unchosen = getattr(matmul, "fp32_precision", None) == "none"
    if unchosen:
        matmul.fp32_precision = "tf32"
    try:
        with torch.cuda.device(device):
            yield
    finally:
        if unchosen:
            matmul.fp32_precision = "none"
