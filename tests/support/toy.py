"""A toy corpus, and every method at a size that trains in a moment."""

from functools import cache

import numpy as np

from lifesent.corpus.review import Review
from lifesent.knowledge.counts import BayesSettings
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods.contract import Task
from lifesent.methods.neural.network_settings import NetworkSettings
from lifesent.methods.table import create, method_class
from lifesent.text.tokenizer import Tokenizer
from lifesent.text.vectors import WordVectors

OPINIONS = (["awful", "broke", "poor"], ["great", "love", "solid"])
FILLERS = ["it", "was", "the", "lid", "strap", "box", "very", "after"]
WORDS = sorted([*OPINIONS[0], *OPINIONS[1], *FILLERS, "."])
VECTORS = WordVectors(WORDS, np.random.default_rng(0).normal(0, 0.5, (len(WORDS), 12)))
TOKENIZER = Tokenizer(pretokenised=True)


def review(text, label=None, domain="pans", row=0):
    return Review(domain, row, text, TOKENIZER.split_corpus_text(text), label)


def toy_reviews(domain="pans", size=33, seed=0):
    """A third are negative. Each has one to three sentences, and each sentence an opinion."""
    random = np.random.default_rng(seed)

    def sentence(label):
        return " ".join(
            random.permutation([*random.choice(FILLERS, random.integers(4)), random.choice(OPINIONS[label])])
        )

    labels = [int(row % 3 > 0) for row in range(size)]
    texts = [" . ".join(sentence(label) for _ in range(random.integers(1, 4))) + " ." for label in labels]
    return [review(text, label, domain, row) for row, (text, label) in enumerate(zip(texts, labels, strict=True))]


def three_class_rows(seed, size=60):
    """Texts and their labels. A neutral one, labelled 2, has no opinion."""
    random = np.random.default_rng(seed)
    neutral = [" ".join(random.choice(FILLERS, 6)) + " ." for _ in range(size // 3)]
    sided = toy_reviews(size=size, seed=seed)
    return [*(one.text for one in sided), *neutral], [*(one.label for one in sided), *[2] * len(neutral)]


def toy_task(train=None, **changes):
    past = [one for seed, name in enumerate(("bags", "hats"), start=5) for one in toy_reviews(name, seed=seed)]
    parts = {
        "train": toy_reviews() if train is None else train,
        "validation": toy_reviews(size=12, seed=1),
        "knowledge": KnowledgeBase(bayes=BayesSettings(min_count=1)).learn(past),
        "vectors": VECTORS,
    }
    return Task(**{**parts, **changes})


def tiny(name, seed=0, **changes):
    settings = {}
    if issubclass(method_class(name).Settings, NetworkSettings):
        settings = {"hidden": 8, "epochs": 8, "batch_size": 8, "learning_rate": 0.03, "dropout": 0.1}
    elif name == "encoder":
        settings = {"model": tiny_encoder(), "epochs": 15, "batch_size": 8, "learning_rate": 0.01, "max_tokens": 30}
    elif name == "lifelong-encoder":
        settings = {"encoder": tiny_encoder()}
    return create(name, {**settings, **changes}, seed, TOKENIZER)


@cache
def tiny_encoder():
    """The folder of an untrained one-layer BERT."""
    import atexit
    import shutil
    import tempfile

    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    pieces = {word: index for index, word in enumerate(["[PAD]", "[UNK]", "[CLS]", *WORDS])}
    tokenizer = Tokenizer(models.WordPiece(pieces, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A", special_tokens=[("[CLS]", 2)])
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}
    torch.manual_seed(0)
    model = BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=32, **sizes))
    # As after pretraining, words must outweigh positions.
    torch.nn.init.normal_(model.get_input_embeddings().weight)
    model.save_pretrained(folder)
    return folder
