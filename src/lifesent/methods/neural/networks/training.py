"""The one training loop: early stopping on validation reviews, with a checkpoint after every epoch."""

import hashlib
import logging
import math
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from filelock import FileLock
from tqdm import tqdm

from lifesent.compute.parallel import shows_progress
from lifesent.errors import LifesentError
from lifesent.methods.neural.network_inputs import NetworkInputs
from lifesent.methods.neural.network_settings import TrainingSettings
from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.devices import require_device, running, seeded, trains_in_bfloat16
from lifesent.methods.neural.networks.network import Network, predict
from lifesent.methods.neural.networks.optimiser import Optimiser
from lifesent.methods.neural.networks.products import multiplying
from lifesent.methods.neural.networks.remedies import Past, Remedies
from lifesent.storage.bundle import has_bundle, load_bundle, save_bundle
from lifesent.storage.checksums import code_files, hash_value, library_versions

logger = logging.getLogger(__name__)


class Graphs:
    """A recorded CUDA graph for each batch, which is possible because batches stay on the GPU.

    A small network's step is hundreds of tiny kernels, and launching them takes longer than they do.
    """

    def __init__(self, network: Network) -> None:
        self._network = network
        self._recorded: dict[Batch, torch.cuda.CUDAGraph | None] = {}
        self._stream = torch.cuda.Stream()
        # The graphs may share memory in any order, as each leaves nothing behind but its addition to the gradients.
        self._memory = torch.cuda.graph_pool_handle()

    def backward(self, batch: Batch) -> None:
        if batch not in self._recorded:
            # A plain first pass allocates the gradients and copies the batch's indices to the GPU.
            self._stream.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(self._stream):
                self._network.loss(batch).backward()
            torch.cuda.current_stream().wait_stream(self._stream)
            self._recorded[batch] = None
            return
        graph = self._recorded[batch]
        if graph is None:
            graph = self._recorded[batch] = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph, pool=self._memory, stream=self._stream):
                self._network.loss(batch).backward()
        graph.replay()


@dataclass
class Progress:
    best_weights: dict[str, np.ndarray]
    best_loss: float | None = None
    best_epoch: int = 0
    epoch: int = 0
    finished: bool = False


def train(
    network: Network,
    examples: NetworkInputs,
    validation: NetworkInputs,
    settings: TrainingSettings,
    seed: int,
    checkpoints: Path | None = None,
    past: Past | None = None,
) -> None:
    """Leave `network` with the weights of its best epoch, or of its last if there are no validation reviews.

    With `checkpoints`, the same call later resumes after the last whole epoch, or returns at once if it finished.
    """
    require_device(settings)
    past = past or Past(importance={})
    with running(settings) as device:
        data = [*examples.arrays(), *validation.arrays(), *past.arrays()]
        folder = checkpoints and checkpoints / _key(network, data, settings, seed, device)
        lock: AbstractContextManager = FileLock(folder.with_suffix(".lock")) if folder else nullcontext()
        with lock:
            network.move_to(device)
            network.set_weights(_best_weights(network, examples, validation, past, settings, seed, folder))
    # PyTorch would keep the batches' memory from the GPU's next job.
    torch.cuda.empty_cache()


def run_epoch(
    network: Network,
    batches: Iterable[Batch],
    optimiser: Optimiser,
    graphs: Graphs | None = None,
    remedies: Remedies | None = None,
) -> None:
    """Train for one epoch. No step reads a value back, so a GPU never waits for the host."""
    network.train()
    for batch in batches:
        if graphs:
            graphs.backward(batch)
        else:
            network.loss(batch).backward()
        if remedies:
            remedies.add_gradients()
        network.adjust_gradients()
        optimiser.step()


def _best_weights(
    network: Network,
    examples: NetworkInputs,
    validation: NetworkInputs,
    past: Past,
    settings: TrainingSettings,
    seed: int,
    folder: Path | None,
) -> dict[str, np.ndarray]:
    saved = load_bundle(folder, "checkpoint") if folder and has_bundle(folder, "checkpoint") else None
    progress = Progress(**saved["progress"]) if saved else Progress({})
    if progress.finished:
        return progress.best_weights
    device = next(network.parameters()).device
    batches = [Batch(examples.take(group), device) for group in examples.training_groups(settings.batch_size, seed)]
    optimiser = Optimiser(network, settings, settings.epochs * len(batches))
    graphs = Graphs(network) if settings.cuda_graphs and device.type == "cuda" else None
    remedies = Remedies(network, past, settings, seed)
    if saved:
        network.set_weights(saved["weights"])
        optimiser.set_state(saved["optimiser"])
    while not progress.finished:
        progress.epoch += 1
        # Each epoch has its own random stream, so a resumed run needs no generator's state.
        random = np.random.default_rng([seed, progress.epoch])
        shuffled = [batches[index] for index in random.permutation(len(batches))]
        # Validation stays in float32, as prediction does, so a model gives the same answers on any processor.
        with seeded(int(random.integers(2**31))), multiplying(bfloat16=trains_in_bfloat16(settings)):
            bar = tqdm(shuffled, f"epoch {progress.epoch}", unit="batch", leave=False, disable=not shows_progress())
            remedies.shuffle(random)
            run_epoch(network, bar, optimiser, graphs, remedies)
        with optimiser.averaged():
            _judge_epoch(network, validation, settings, progress)
        stalled = progress.epoch - progress.best_epoch >= settings.patience and optimiser.steps >= settings.min_steps
        progress.finished = stalled or progress.epoch == settings.epochs
        if folder:
            rest = {} if progress.finished else {"weights": network.get_weights(), "optimiser": optimiser.get_state()}
            save_bundle(folder, "checkpoint", {"progress": vars(progress), **rest})
    return progress.best_weights


def _judge_epoch(network: Network, validation: NetworkInputs, settings: TrainingSettings, progress: Progress) -> None:
    weights, loss = network.get_weights(), None
    if not all(np.isfinite(values).all() for values in weights.values()):
        raise LifesentError(f"Training diverged in epoch {progress.epoch}. Lower learning_rate.")
    # One epoch leaves nothing to choose, and an encoder takes minutes to score the reviews.
    if len(validation) and settings.epochs > 1:
        margins = (2 * validation.reviews["targets"] - 1) * predict(network, validation, settings)
        loss = float(np.average(np.logaddexp(0, -margins), weights=validation.reviews["weights"]))
        logger.debug("epoch %d: validation loss %.4f", progress.epoch, loss)
    if loss is None or loss < (math.inf if progress.best_loss is None else progress.best_loss):
        progress.best_weights, progress.best_loss, progress.best_epoch = weights, loss, progress.epoch


def _key(network: Network, data: list[np.ndarray], settings: TrainingSettings, seed: int, device: torch.device) -> str:
    """Everything that decides the result: code, settings, seed, data and the weights that training starts from."""
    modules = (__name__, type(network).__module__)
    # Code outside this package reaches training only through the data.
    code = {path: sha256 for path, sha256 in code_files(*modules).items() if "/neural/" in path}
    hardware = [device.type, trains_in_bfloat16(settings)]
    described = [code, library_versions(*modules), type(network).__name__, settings.for_training(), seed, hardware]
    digest = hashlib.sha256(hash_value(described).encode())
    start = [tensor.detach().cpu().numpy() for tensor in (*network.parameters(), *network.buffers())]
    for values in (*start, *data):
        digest.update(str(values.shape).encode())
        digest.update(values.tobytes())
    return digest.hexdigest()[:32]
