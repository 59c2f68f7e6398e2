import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from lifesent.text.encoders import hub
from lifesent.text.encoders.build import built_folder
from lifesent.text.encoders.frozen import FrozenEncoder, open_encoder
from lifesent.text.encoders.revisions import ENGLISH
from lifesent.text.encoders.store import encode_once
from lifesent.text.encoders.wording import unstretched, with_emoji_named
from support.command import starter_rows
from support.toy import tiny_encoder, toy_reviews

pytestmark = pytest.mark.xdist_group("encoder")
TEXTS = [review.text for review in toy_reviews()]


def assert_equals_the_publishers_output(name, folder, texts, prefix=""):
    import torch
    from transformers import AutoModel, AutoTokenizer

    exact, rounded = FrozenEncoder(built_folder(name, int8=False)), FrozenEncoder(built_folder(name))
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    for text, vector in zip(texts, rounded.encode(texts).astype(float), strict=True):
        ids = tokenizer(prefix + text)["input_ids"]
        with torch.no_grad():
            theirs = model(torch.tensor([ids])).last_hidden_state[0].numpy()
        assert exact.token_ids(text) == tuple(ids)
        assert exact.states(ids) == pytest.approx(theirs, abs=1e-4)
        mean = theirs.mean(axis=0)
        assert vector @ mean / np.linalg.norm(vector) / np.linalg.norm(mean) > 0.99


def test_a_tiny_bert_gives_what_transformers_gives():
    assert_equals_the_publishers_output(tiny_encoder(), tiny_encoder(), TEXTS[:5])


def test_a_bert_with_tensorflows_names_gives_the_same_vectors(tmp_path):
    from safetensors.numpy import load_file, save_file

    folder = shutil.copytree(tiny_encoder(), tmp_path / "old")
    tensors = {
        "bert." + name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta"): value
        for name, value in load_file(folder / hub.WEIGHTS).items()
    }
    save_file(tensors, folder / hub.WEIGHTS)
    assert np.array_equal(open_encoder(str(folder)).encode(TEXTS), open_encoder(tiny_encoder()).encode(TEXTS))


@pytest.mark.slow
def test_the_english_encoder_gives_the_publishers_output():
    folder = hub.download(ENGLISH, (*hub.FILES, "tokenizer_config.json"))
    texts = [text for text, _ in starter_rows("cameras")[:8]]
    assert_equals_the_publishers_output(ENGLISH, folder, texts, prefix="query: ")


def test_a_vector_depends_on_neither_neighbours_nor_threads():
    folder = built_folder(tiny_encoder())
    together = FrozenEncoder(folder).encode(TEXTS, threads=3)
    alone = [FrozenEncoder(folder).encode([text], threads=1)[0] for text in TEXTS[:4]]
    assert np.array_equal(together[:4], alone)
    assert np.array_equal(together[::-1], FrozenEncoder(folder).encode(TEXTS[::-1], threads=1))
    assert len(np.unique(together, axis=0)) == len(set(TEXTS))


def test_a_long_review_keeps_its_start_and_its_end():
    encoder = open_encoder(tiny_encoder(), 8)
    assert encoder.token_ids(f"great lid {'box ' * 100_000} awful") == encoder.token_ids(
        "great lid box box box box awful"
    )


def test_awkward_texts_have_vectors():
    assert open_encoder(tiny_encoder()).encode(["", "\ud83d", "\0", "a" * 10**6]).shape == (4, 32)
    assert open_encoder(tiny_encoder()).encode([]).shape == (0, 32)


def test_workers_that_share_a_store_encode_each_review_once(tmp_path, monkeypatch):
    encoder, read = FrozenEncoder(built_folder(tiny_encoder())), []
    expected, encode = encoder.encode(TEXTS), encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda texts, threads=None: read.extend(texts) or encode(texts))
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda texts: encode_once(encoder, texts, tmp_path), [TEXTS, TEXTS, TEXTS[:9]]))
    assert all(np.array_equal(result, expected[: len(result)]) for result in results)
    assert sorted(text for text in read if text in TEXTS) == sorted(set(TEXTS))


def test_emoji_are_read_by_their_names():
    assert with_emoji_named("Late🙁🙁but👌🏽") == "Late slightly frowning face but ok hand sign "


def test_a_stretched_word_becomes_the_more_familiar_spelling():
    def pieces(word):
        return 1 if word in ("cool", "col", "nice") else 2

    assert unstretched("cooool and niiice!!! 1000", pieces) == "cool and nice!!! 1000"
