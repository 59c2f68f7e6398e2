"""A transformer encoder, the mean of its last states, and a linear output."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from lifesent.methods.neural.networks.batch import Batch
from lifesent.methods.neural.networks.network import Network


class EncoderNetwork(Network):
    prediction_tokens = 2048

    def __init__(self, config: dict[str, Any], dropout: float, pretrained: Any, cpu_bfloat16: bool = False) -> None:
        super().__init__()
        self.encoder: Any = pretrained or AutoModel.from_config(AutoConfig.for_model(**config))
        # Frozen word pieces spare a dense update of the largest table. The pooler's output is not used.
        self.encoder.get_input_embeddings().requires_grad_(False)
        if hasattr(self.encoder, "pooler"):
            self.encoder.pooler = None
        for module in self.encoder.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
        self.cpu_bfloat16 = cpu_bfloat16
        self.output = nn.Linear(self.encoder.config.hidden_size, 1)

    def forward(self, batch: Batch) -> Tensor:
        reviews = batch.words_in_reviews
        steps = torch.arange(len(reviews.step_sizes), device=reviews.device)
        real = steps < reviews.sizes[:, None]
        ids = batch.distinct_ids[batch.index][torch.minimum(reviews.first[:, None] + steps, reviews.last[:, None])]
        padded = ids.masked_fill(~real, self.encoder.config.pad_token_id or 0)
        with torch.autocast(ids.device.type, torch.bfloat16, enabled=ids.is_cuda or self.cpu_bfloat16):
            states = self.encoder(input_ids=padded, attention_mask=real.long()).last_hidden_state
        return self.output((states.float() * real[:, :, None]).sum(dim=1) / reviews.sizes[:, None])[:, 0]
