"""Training an adapter and merging it, on a tiny encoder."""

from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

from lifesent.corpus.review import NEGATIVE, POSITIVE, Review
from lifesent.errors import LifesentError
from lifesent.methods.table import load
from lifesent.storage.checksums import hash_path
from lifesent.text.encoders import hub
from lifesent.text.encoders.adapters import Adapter
from lifesent.text.encoders.build import built_folder
from lifesent.text.encoders.frozen import FrozenEncoder, open_encoder
from recipes import ALL, KINDS
from recipes.adapter import AMAZON, PLANS, SIDE, Example, Shape, network, plan_without, training
from recipes.adapter.examples import examples_for
from recipes.adapter.hard_cases import hard_cases
from recipes.adapter.pool import without_copies
from recipes.heads import encoders_without
from support.toy import tiny, tiny_encoder, toy_reviews, toy_task

pytestmark = pytest.mark.xdist_group("encoder")
EXAMPLES = [Example(review.text, review.label) for review in toy_reviews(size=160)]
SHAPE = Shape(rank=2, layers=1)


@pytest.fixture(autouse=True)
def float32(monkeypatch):
    """So that the merged weights can be compared exactly, on any processor."""
    monkeypatch.setattr(network, "_multiplies_bfloat16", lambda device: False)
    monkeypatch.setattr(training, "LEARNING_RATE", 0.05)


def trained(examples=EXAMPLES):
    return training.train(tiny_encoder(), SHAPE, examples)


def as_adapter(taught):
    return Adapter(hash_path(Path(tiny_encoder(), hub.WEIGHTS)), ["wide"], taught.factors())


def test_the_merged_encoder_gives_what_the_network_gave_and_the_plain_one_does_not():
    taught = trained()
    adapted = FrozenEncoder(built_folder(tiny_encoder(), int8=False, adapter=as_adapter(taught)))
    plain = FrozenEncoder(built_folder(tiny_encoder(), int8=False))
    texts = [plain.token_ids(example.text) for example in EXAMPLES[:20]]
    weight, bias = (parameter.detach().cpu().numpy() for parameter in taught.outputs.parameters())

    def logits(encoder):
        return np.array([encoder.states(ids).mean(axis=0) for ids in texts]) @ weight.T + bias

    assert logits(adapted) == pytest.approx(taught.logits(texts), abs=0.01)
    assert logits(plain) != pytest.approx(taught.logits(texts), abs=0.1)
    assert adapted.identity != plain.identity


def test_it_learns_the_sides():
    held_out = toy_reviews(size=60, seed=2)
    logits = trained(EXAMPLES * 6).logits([open_encoder(tiny_encoder()).token_ids(one.text) for one in held_out])
    assert np.mean((logits[:, SIDE] > 0) == [one.label for one in held_out]) > 0.9


def test_a_killed_run_goes_on_from_its_last_save_to_the_same_adapter(monkeypatch, tmp_path):
    whole, steps, loss = as_adapter(trained()), [], training.loss

    def dying(logits, examples):
        steps.append(len(examples))
        if len(steps) == 5:
            raise KeyboardInterrupt
        return loss(logits, examples)

    monkeypatch.setenv("LIFESENT_CACHE", str(tmp_path))
    monkeypatch.setattr(training, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(training, "loss", dying)
    with pytest.raises(KeyboardInterrupt):
        trained()
    assert as_adapter(trained()).checksum == whole.checksum
    assert sum(steps) == len(EXAMPLES) + steps[4]


def test_a_model_keeps_its_adapter_and_refuses_another(tmp_path):
    as_adapter(trained()).save(tmp_path / "adapter")
    reviews = toy_reviews(seed=3)
    model = tiny("lifelong-encoder", adapter=str(tmp_path / "adapter")).fit(toy_task())
    assert model.uses_extra_text(model.settings) and model.corpora_read() == {"wide"}
    assert (model.predict_proba(reviews) != tiny("lifelong-encoder").fit(toy_task()).predict_proba(reviews)).any()
    model.save(tmp_path / "model")
    assert (load(tmp_path / "model").predict_proba(reviews) == model.predict_proba(reviews)).all()

    as_adapter(trained(EXAMPLES[:50])).save(tmp_path / "other")
    model.heads_["main"]._adapter = str(tmp_path / "other")
    with pytest.raises(LifesentError, match="not the encoder that this model was trained with"):
        model.predict_proba(reviews)


@pytest.mark.parametrize(
    ("name", "message"),
    [("reviews-1", "trained for another encoder"), ("reviews-0", "no adapter reviews-0.*reviews-1")],
)
def test_a_wrong_adapter_is_named(name, message):
    with pytest.raises(LifesentError, match=message):
        open_encoder(tiny_encoder(), adapter=name)


@pytest.mark.parametrize("kind", KINDS)
def test_no_adapter_has_met_the_kind_that_it_is_scored_on(kind):
    pool = [
        Review(name, 0, text, (), label)
        for name in (*KINDS, AMAZON)
        for label, quality in ((NEGATIVE, "bad"), (POSITIVE, "good"))
        for text in [f"The {name} was very {quality}."] * 5
    ]
    texts = " ".join(one.text for one in examples_for(PLANS[plan_without(kind)]._replace(reviews=200), pool))
    assert kind not in texts and sum(other in texts for other in KINDS) == len(KINDS) / 2
    assert encoders_without(kind)["multilingual_adapter"] is None
    assert encoders_without(ALL)["adapter"] == "reviews-1"


def test_hard_cases_take_the_side_that_their_frame_gives():
    reviews = [Review("a", 0, "It was very rude.", (), NEGATIVE), Review("a", 0, "It was very kind.", (), POSITIVE)] * 5
    made = hard_cases(reviews, 1200, Random(0))
    sides = {example.text: example.positive for example in made}
    assert Counter(example.positive > 0.5 for example in made) == {True: 600, False: 600}
    assert any("far from rude" in text for text in sides) and any("isn't kind" in text for text in sides)
    assert all(side == 1 for text, side in sides.items() if "far from rude" in text or "isn't kind" in text)
    assert (
        sides["It was very kind, but it was very rude."]
        < 0.5
        < sides["It was very kind, even though it was very rude."]
    )


def test_a_lemmatised_copy_is_recognised():
    tested = [Review("Bag", 0, "the zipper be break after two week and the strap do not stay on my shoulder .", ())]
    copy = "The zippers were breaking after two weeks, and the straps don't stay on my shoulder."
    other = "The zipper broke after two weeks, so I sent the whole bag back to them."
    assert [one.text for one in without_copies([Review("a", 0, text, ()) for text in (copy, other)], tested)] == [other]
