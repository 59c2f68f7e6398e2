"""PyTorch's process-wide state, borrowed and given back."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import torch

from lifesent.methods.neural.network_settings import TrainingSettings
from lifesent.methods.neural.networks.devices import choose_device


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
        with _on_card(device) if device.type == "cuda" else nullcontext():
            yield device
    finally:
        torch.set_num_threads(threads)
        torch.set_flush_denormal(False)


@contextmanager
def _on_card(device: torch.device) -> Iterator[None]:
    """Streams and graphs belong to the current card. Matmuls use TF32, unless the host program has chosen."""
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
