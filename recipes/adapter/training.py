"""One pass over the examples. Progress is saved as it goes, so a killed run goes on where it stopped."""

import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import tqdm

from lifesent.compute.parallel import ComputeSettings
from lifesent.storage.bundle import has_bundle, load_bundle, save_bundle
from lifesent.storage.cache import open_memo
from lifesent.storage.checksums import hash_path
from lifesent.text.encoders.frozen import open_encoder
from recipes.adapter import NEUTRALITY, NEUTRALITY_WEIGHT, SIDE, SIDE_OF_NEUTRAL, Example, Shape
from recipes.adapter.network import Network, batches_by_length
from recipes.samples import SEED

LEARNING_RATE, WARMING_SHARE, LARGEST_GRADIENT = 0.001, 0.06, 1.0
SECONDS_BETWEEN_SAVES = 60.0
_KIND = "checkpoint"
_CODE = (Path(__file__), Path(__file__).with_name("network.py"))


def train(encoder: str, shape: Shape, examples: Sequence[Example]) -> Network:
    torch.set_num_threads(ComputeSettings().cores)
    torch.manual_seed(SEED)
    network = Network(encoder, shape)
    optimiser = torch.optim.AdamW(network.trainable().values(), fused=True)
    texts = [open_encoder(encoder).token_ids(example.text) for example in examples]
    batches = batches_by_length(texts)
    Random(SEED).shuffle(batches)

    with open_memo("adapters") as memo:
        targets = [example[1:] for example in examples]
        checkpoint = memo.entry(list(map(hash_path, _CODE)), encoder, shape, texts, targets)
        done, saved_at = _restore(checkpoint, network, optimiser), time.monotonic()
        for step in tqdm(range(done, len(batches)), "adapter", len(batches), initial=done, disable=None):
            logits = network([texts[place] for place in batches[step]])
            loss(logits, [examples[place] for place in batches[step]]).backward()
            torch.nn.utils.clip_grad_norm_(network.trainable().values(), LARGEST_GRADIENT)
            optimiser.param_groups[0]["lr"] = _learning_rate((step + 0.5) / len(batches))
            optimiser.step()
            optimiser.zero_grad()
            if step + 1 == len(batches) or time.monotonic() - saved_at >= SECONDS_BETWEEN_SAVES:
                _save(checkpoint, step + 1, network, optimiser)
                saved_at = time.monotonic()
    return network


def loss(logits: Tensor, examples: Sequence[Example]) -> Tensor:
    targets, weights = torch.zeros_like(logits), torch.zeros_like(logits)
    for row, example in enumerate(examples):
        targets[row, SIDE], weights[row, SIDE] = example.positive, SIDE_OF_NEUTRAL if example.neutral else 1.0
        if example.neutral is not None:
            targets[row, NEUTRALITY], weights[row, NEUTRALITY] = float(example.neutral), NEUTRALITY_WEIGHT
    return binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum") / len(examples)


def _learning_rate(progress: float) -> float:
    """It rises at first, and then falls to zero."""
    return LEARNING_RATE * min(progress / WARMING_SHARE, (1 - progress) / (1 - WARMING_SHARE))


def _save(checkpoint: Path, steps: int, network: Network, optimiser: torch.optim.Optimizer) -> None:
    weights = [parameter.detach().cpu().numpy() for parameter in network.trainable().values()]
    moments = [
        {name: value.cpu().numpy() for name, value in optimiser.state[parameter].items()}
        for parameter in network.trainable().values()
    ]
    save_bundle(checkpoint, _KIND, {"steps": steps, "weights": weights, "moments": moments})


def _restore(checkpoint: Path, network: Network, optimiser: torch.optim.Optimizer) -> int:
    """Gives the number of steps that are done."""
    if not has_bundle(checkpoint, _KIND):
        return 0
    saved = load_bundle(checkpoint, _KIND)
    for parameter, weights, moments in zip(
        network.trainable().values(), saved["weights"], saved["moments"], strict=True
    ):
        parameter.data = torch.tensor(weights, device=network.device)
        optimiser.state[parameter] = {name: torch.tensor(one, device=network.device) for name, one in moments.items()}
    return saved["steps"]
