"""PyTorch's process-wide state, borrowed and given back."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from lifesent.errors import LifesentError
from lifesent.methods.neural.settings import TrainingSettings


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        yield


@contextmanager
def running(settings: TrainingSettings) -> Iterator[torch.device]:
    """Yield the device to use. A model that was trained on a GPU still runs where there is none."""
    on_gpu = settings.device != "cpu" and torch.cuda.is_available()
    threads, precision = torch.get_num_threads(), torch.get_float32_matmul_precision()
    torch.set_num_threads(settings.threads)
    # Gradients fade along a sequence, and many processors are slow on the tiniest floats.
    torch.set_flush_denormal(True)
    if on_gpu:
        torch.set_float32_matmul_precision("high")
    try:
        yield torch.device("cuda" if on_gpu else "cpu")
    finally:
        torch.set_num_threads(threads)
        torch.set_flush_denormal(False)
        if on_gpu:
            torch.set_float32_matmul_precision(precision)


def require_device(settings: TrainingSettings) -> None:
    if settings.device == "cuda" and not torch.cuda.is_available():
        raise LifesentError("device is cuda, but PyTorch finds no GPU. Set device to auto or cpu.")
