"""Which device a network runs on."""

import logging
import re
from functools import cache

import torch

from lifesent.compute.cards import assigned_card
from lifesent.errors import LifesentError
from lifesent.methods.neural.network_settings import TrainingSettings

logger = logging.getLogger(__name__)


def cards_for(settings: TrainingSettings) -> dict[int, str]:
    """The names of the GPUs that these settings may use, by number."""
    return {} if settings.device == "cpu" else _supported_cards()


def choose_device(settings: TrainingSettings) -> torch.device:
    """The CPU or a GPU, by the settings. A model that was trained on a GPU still runs where there is none."""
    cards = cards_for(settings)
    if not cards:
        return torch.device("cpu")
    preferred = (assigned_card.get(), torch.cuda.current_device(), *cards)
    return torch.device("cuda", next(card for card in preferred if card in cards))


def require_device(settings: TrainingSettings) -> None:
    if settings.device == "cuda" and not cards_for(settings):
        raise LifesentError(
            f"device is cuda, but PyTorch {torch.__version__} finds no GPU that it supports. "
            "Install a build for your card, or set device to auto or cpu."
        )


@cache
def _supported_cards() -> dict[int, str]:
    cards = {}
    for card in range(torch.cuda.device_count() if torch.cuda.is_available() else 0):
        name = torch.cuda.get_device_name(card)
        if _has_kernels_for(torch.cuda.get_device_capability(card)):
            cards[card] = name
        else:
            logger.warning("PyTorch %s was not built for the %s, so that card is not used.", torch.__version__, name)
    return cards


def _has_kernels_for(capability: tuple[int, int]) -> bool:
    """Whether PyTorch supports a GPU. Machine code (sm) runs within its generation, and PTX on any later."""
    targets = re.findall(r"(sm|compute)_(\d+)(\d)", " ".join(torch.cuda.get_arch_list()))
    # AMD's builds name their targets otherwise.
    return not targets or any(
        (int(major), int(minor)) <= capability and (kind == "compute" or int(major) == capability[0])
        for kind, major, minor in targets
    )
