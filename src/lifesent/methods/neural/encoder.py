"""A fine-tuned Hugging Face encoder."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
from pydantic import Field

from lifesent.config import Count
from lifesent.corpus.review import Review
from lifesent.errors import require_extra
from lifesent.methods.contract import Task
from lifesent.methods.neural.base import NeuralMethod
from lifesent.methods.neural.network_inputs import NetworkInputs
from lifesent.methods.neural.network_settings import TrainingSettings
from lifesent.storage.bundle import State
from lifesent.text.encoders.wording import detokenised
from lifesent.text.pretrained import load_encoder
from lifesent.text.vocabulary import RaggedText

if TYPE_CHECKING:
    from lifesent.methods.neural.networks.network import Network


class EncoderSettings(TrainingSettings):
    model: str = "FacebookAI/roberta-base"
    """A name on the Hugging Face hub, or a folder."""
    max_tokens: Annotated[int, Field(ge=8, le=510)] = 256
    """A longer review keeps its start and its end, where verdicts usually are."""
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    epochs: Count = 3
    batch_size: Count = 16
    learning_rate: Annotated[float, Field(gt=0)] = 2e-5
    schedule: Literal["constant", "triangular"] = "triangular"
    calibrate: bool = True
    cpu_bfloat16: bool = False
    """For an encoder, this holds in prediction too, and on any processor. Without the instructions it is slower."""


class Encoder(NeuralMethod[EncoderSettings]):
    """A fine-tuned transformer. A saved model holds all of it and its tokeniser, so it opens offline."""

    Settings = EncoderSettings
    reads_raw_text = True

    pieces_: Any
    """A `tokenizers.Tokenizer`."""
    config_: dict[str, Any]
    _pretrained: Any = None

    def prepare(self, task: Task) -> None:
        if self.sequential and hasattr(self, "network_"):
            return
        tokenizer, self._pretrained = load_encoder(self.settings.model)
        self.pieces_ = tokenizer.backend_tokenizer
        self.pieces_.no_padding()
        self.pieces_.no_truncation()
        self.config_ = {**self._pretrained.config.to_diff_dict(), "_name_or_path": ""}

    def build(self) -> Network:
        from lifesent.methods.neural.networks.encoder_network import EncoderNetwork

        network = EncoderNetwork(self.config_, self.settings.dropout, self._pretrained, self.settings.cpu_bfloat16)
        self._pretrained = None
        return network

    def trains_in_bfloat16(self) -> bool:
        return self.settings.cpu_bfloat16 and not self.gpus()

    def encode(self, reviews: Sequence[Review], *, training: bool = False) -> NetworkInputs:
        limit = self.settings.max_tokens
        texts = (detokenised(review.text) for review in reviews)
        whole = (self.pieces_.encode(text).ids or [0] for text in texts)
        kept = [ids if len(ids) <= limit else ids[: limit // 2] + ids[limit // 2 - limit :] for ids in whole]
        ids, lengths = (np.fromiter(values, dtype=np.int64) for values in (chain.from_iterable(kept), map(len, kept)))
        return NetworkInputs(RaggedText(ids, lengths, np.ones_like(lengths)))

    def get_state(self) -> State:
        return {**super().get_state(), "pieces": self.pieces_.to_str(), "config": self.config_}

    def set_state(self, state: State) -> None:
        require_extra("encoder", "torch", "transformers")
        from tokenizers import Tokenizer

        self.pieces_, self.config_ = Tokenizer.from_str(state["pieces"]), state["config"]
        super().set_state(state)
