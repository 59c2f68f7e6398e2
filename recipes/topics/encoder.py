"""Tune an encoder so that the clauses of one issue lie together, and keep its vectors of the training text."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn import functional
from transformers import AutoModel

from lifesent.text.encoders import hub
from lifesent.topics.words import words_of
from recipes.topics import SEED, TAUGHT, texts
from recipes.topics.texts import NOTHING, Example

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
UNLABELLED, EPOCHS = 90_000, 2
WIDTH = 128
_BATCH, _RATE, _SHARPNESS = 96, 1e-4, 20
_WARM_UP = 0.1
_MOST_TOKENS = 40
_ENCODED_AT_ONCE, _PADDED_AT_ONCE = 256, 48
_LEAST_USES = 2
"""Of a word that the encoder has no single token for."""


class Encoder(torch.nn.Module):
    """Texts to vectors of length 1."""

    def __init__(self) -> None:
        super().__init__()
        folder = hub.download(ENCODER)
        self.tokenizer = Tokenizer.from_file(str(folder / hub.TOKENIZER))
        self.tokenizer.enable_padding()
        self.tokenizer.enable_truncation(_MOST_TOKENS)
        self.bert = AutoModel.from_pretrained(folder, hidden_dropout_prob=0, attention_probs_dropout_prob=0)
        # Words that the training text lacks would otherwise fall out of step with those that it has.
        self.bert.embeddings.requires_grad_(False)

    def forward(self, some: Sequence[str], at_once: int = _PADDED_AT_ONCE) -> torch.Tensor:
        """Texts of like length go together, so that little is padding."""
        order = np.argsort(list(map(len, some)), kind="stable")
        batches = [[some[place] for place in order[at : at + at_once]] for at in range(0, len(order), at_once)]
        return torch.cat(list(map(self._mean_states, batches)))[np.argsort(order)]

    def _mean_states(self, some: list[str]) -> torch.Tensor:
        encoded = self.tokenizer.encode_batch(some)
        ids, mask = torch.tensor([one.ids for one in encoded]), torch.tensor([one.attention_mask for one in encoded])
        with torch.autocast("cpu", torch.bfloat16):
            states = self.bert(ids, attention_mask=mask).last_hidden_state
        return functional.normalize((states.float() * mask[..., None]).sum(dim=1), dim=-1)


def tune(encoder: Encoder, examples: list[Example]) -> None:
    """Each example must pick out a partner among those of its batch: its heading, or another example of it."""
    random, groups = np.random.default_rng(SEED), defaultdict(list)
    for one in examples:
        groups[one.side, one.heading].append(one.text)
    numbers = {key: 0 if key[0] == NOTHING else place for place, key in enumerate(groups, start=1)}

    def partner(one: Example) -> str:
        group = groups[one.side, one.heading]
        if one.side == NOTHING:
            return "no comment"
        return one.heading if len(group) == 1 or random.random() < 0.75 else group[random.integers(len(group))]

    order = np.concatenate([random.permutation(len(examples)) for _ in range(EPOCHS)])
    batches = [[examples[place] for place in order[at : at + _BATCH]] for at in range(0, len(order), _BATCH)]
    optimiser = torch.optim.AdamW([one for one in encoder.parameters() if one.requires_grad], _RATE, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(batches), pct_start=_WARM_UP)
    for batch in batches:
        partners = list({numbers[one.side, one.heading]: partner(one) for one in batch}.items())
        places = {number: place for place, (number, _) in enumerate(partners)}
        likeness = encoder([one.text for one in batch]) @ encoder([text for _, text in partners]).T
        wanted = torch.tensor([places[numbers[one.side, one.heading]] for one in batch])
        optimiser.zero_grad()
        functional.cross_entropy(_SHARPNESS * likeness, wanted).backward()
        optimiser.step()
        schedule.step()


def vocabulary(encoder: Encoder, clauses: Sequence[str], examples: Sequence[Example]) -> list[str]:
    """The commonest first, and then those of the encoder's whole words that the text lacks."""
    uses = Counter(word for text in clauses for word in words_of(text) if word.isascii())
    written = {word for one in examples if one.subject for word in words_of(f"{one.heading} {one.text}")}
    known = encoder.tokenizer.get_vocab()
    used = [word for word, count in uses.most_common() if count >= _LEAST_USES or word in known or word in written]
    whole = [word for word in sorted(known, key=known.__getitem__) if word.isascii() and word.isalpha()]
    return list(dict.fromkeys(used + whole))


def main() -> None:
    hub.switch_off_telemetry()
    torch.manual_seed(SEED)
    encoder, examples = Encoder(), texts.written() + texts.labelled()
    tune(encoder, examples)
    headings = dict.fromkeys(one._replace(text=one.heading) for one in examples if one.side != NOTHING)
    examples += headings
    clauses = [one.text for one in examples] + texts.unlabelled(UNLABELLED)
    words = vocabulary(encoder, clauses, examples)
    with torch.inference_mode():
        encoder.bfloat16()
        of_clauses, of_words = (encoder(some, _ENCODED_AT_ONCE).numpy() for some in (clauses, words))
    mean = of_clauses.mean(axis=0)
    _, axes = np.linalg.eigh(np.cov(of_clauses, rowvar=False))
    TAUGHT.parent.mkdir(parents=True, exist_ok=True)
    np.savez(
        TAUGHT,
        texts=json.dumps({"examples": examples, "clauses": clauses, "words": words}).encode(),
        clauses=((of_clauses - mean) @ axes[:, ::-1][:, :WIDTH]).astype(np.float16),
        words=(of_words - mean).astype(np.float16),
    )


if __name__ == "__main__":
    main()
