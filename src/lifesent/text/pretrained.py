"""Hugging Face encoders, and static word vectors drawn from one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lifesent.errors import LifesentError, require_extra
from lifesent.text.encoders import hub
from lifesent.text.encoders.revisions import PINS
from lifesent.text.encoders.wording import restore_brackets
from lifesent.text.vectors import TYPICAL_SIZE, WordVectors

_BASIS_WORDS, _WORDS_IN_A_BATCH, _MAX_PIECES = 4000, 256, 32


def load_encoder(name: str) -> tuple[Any, Any]:
    """The tokeniser and the model. Weights come from safetensors only, as other files are pickles."""
    require_extra("encoder", "torch", "transformers")
    hub.switch_off_telemetry()
    import torch
    import transformers

    if name in PINS:
        name = str(hub.local_folder(name) or hub.download(name, (*hub.FILES, "tokenizer_config.json")))
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        # On a GPU, transformers would otherwise fetch kernels from the hub and run them.
        model = transformers.AutoModel.from_pretrained(name, use_safetensors=True, use_kernels=False)
        return tokenizer, model.to(torch.float32)
    except (OSError, ValueError) as error:
        reason = str(error).splitlines()[0]
        raise LifesentError(
            f"Could not load the encoder {name}: {reason}\nCheck the name and the network, or give a local folder."
        ) from None


def encoder_vectors(name: str, words: Sequence[str], dimensions: int) -> WordVectors:
    """Pass each word through the encoder alone, then reduce it by PCA.

    The PCA is fitted on the encoder's own word list, so no corpus shapes the vectors.
    """
    tokenizer, model = load_encoder(name)
    if dimensions > model.config.hidden_size:
        raise LifesentError(f"vectors.dimensions: {name} has only {model.config.hidden_size}. Lower it.")
    own = [
        word for word in map(tokenizer.decode, ([index] for index in range(len(tokenizer)))) if word.strip().isalpha()
    ]
    basis = _embed(tokenizer, model, own[:: max(1, len(own) // _BASIS_WORDS)])
    centre = basis.mean(axis=0)
    axes = np.linalg.eigh(np.cov(basis.T))[1][:, ::-1][:, :dimensions]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(dimensions)])
    scale = TYPICAL_SIZE / ((basis - centre) @ axes).std()
    return WordVectors(list(words), (_embed(tokenizer, model, words) - centre) @ axes * scale)


def _embed(tokenizer: Any, model: Any, words: Sequence[str]) -> np.ndarray:
    import torch
    from tqdm import tqdm

    pieces = [tokenizer(restore_brackets(word), truncation=True, max_length=_MAX_PIECES)["input_ids"] for word in words]
    lengths = np.array([len(ids) for ids in pieces])
    vectors = np.zeros((len(words), model.config.hidden_size))
    with torch.no_grad(), tqdm(desc="word vectors", total=len(words), unit="word", leave=False, disable=None) as bar:
        for length in np.unique(lengths):
            same = np.flatnonzero(lengths == length)
            for start in range(0, len(same), _WORDS_IN_A_BATCH):
                group = same[start : start + _WORDS_IN_A_BATCH]
                states = model(input_ids=torch.tensor([pieces[index] for index in group])).last_hidden_state
                vectors[group] = torch.nn.functional.normalize(states.mean(dim=1)).numpy()
                bar.update(len(group))
    return vectors
