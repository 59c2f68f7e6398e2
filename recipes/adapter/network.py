"""A frozen BERT with trainable low-rank changes, and two outputs: a review's side, and whether it is neutral."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from lifesent.text.pretrained import load_encoder
from recipes.adapter import Shape

_SCALE = 2.0
_BATCH = 16
_LENGTH_STEP = 8
"""Batches are padded to a multiple of this, since a CPU compiles its kernels anew for each shape."""


class LowRank(nn.Module):
    """A frozen layer, plus a product of two thin matrices that starts at zero."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        bound = frozen.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, frozen.in_features).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, 1)
        narrow = rows @ self.down.to(rows.dtype).T
        changed = self.frozen(rows).addmm_(narrow, self.up.to(rows.dtype).T, alpha=_SCALE)
        return changed.unflatten(0, states.shape[:2])


class Network(nn.Module):
    def __init__(self, encoder: str, shape: Shape) -> None:
        super().__init__()
        self.bert: Any = load_encoder(encoder)[1].requires_grad_(False).eval()
        self.bert.pooler = None
        self.outputs = nn.Linear(self.bert.config.hidden_size, 2)
        for layer in self.bert.encoder.layer[-shape.layers :]:
            for target in shape.targets:
                layer.set_submodule(target, LowRank(layer.get_submodule(target), shape.rank))
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.to(self.device)
        if self.device.type == "cpu":
            # The fused kernel's backward pass takes longer there than all the layers' products.
            self.bert.set_attn_implementation("eager")
        if _multiplies_bfloat16(self.device):
            for parameter in self.parameters():
                if not parameter.requires_grad:
                    parameter.data = parameter.data.bfloat16()

    def forward(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """Two logits for each text, which is given as token ids."""
        width = ceil(max(map(len, texts)) / _LENGTH_STEP) * _LENGTH_STEP
        ids = torch.tensor([[*text, *[0] * (width - len(text))] for text in texts], device=self.device)
        lengths = torch.tensor(list(map(len, texts)), device=self.device)[:, None]
        real = torch.arange(width, device=self.device) < lengths
        states = self.bert(input_ids=ids, attention_mask=real).last_hidden_state
        return self.outputs((states.float() * real[:, :, None]).sum(dim=1) / lengths)

    @torch.no_grad()
    def logits(self, texts: Sequence[Sequence[int]]) -> np.ndarray:
        """The same for any number of texts."""
        found = np.zeros((len(texts), 2), np.float32)
        for batch in batches_by_length(texts):
            found[batch] = self([texts[place] for place in batch]).cpu().numpy()
        return found

    def trainable(self) -> dict[str, Tensor]:
        return {name: parameter for name, parameter in self.named_parameters() if parameter.requires_grad}

    def factors(self) -> dict[str, list[np.ndarray]]:
        """What it has learned, as an `Adapter` holds it."""
        changed = ((name, module) for name, module in self.bert.named_modules() if isinstance(module, LowRank))
        return {
            f"{name}.weight": [factor.detach().cpu().half().numpy() for factor in (_SCALE * module.up, module.down)]
            for name, module in changed
        }


def batches_by_length(texts: Sequence[Sequence[int]]) -> list[list[int]]:
    """The places of texts of like length, so that little of a batch is padding."""
    places = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    return [places[start : start + _BATCH] for start in range(0, len(places), _BATCH)]


def _multiplies_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return any(name.endswith("bf16") and has for name, has in torch.cpu.get_capabilities().items())
