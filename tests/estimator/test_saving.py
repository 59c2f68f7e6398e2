"""`save` never drops what another process has learned in the same folder."""

from pathlib import Path

import pytest

from lifesent import LifesentError, SentimentClassifier
from support.command import starter_rows, write_csv

TEXTS, LABELS = zip(*starter_rows("cameras")[:20], strict=True)


def names(folder):
    return [domain["name"] for domain in SentimentClassifier.load(folder).domains()]


@pytest.fixture
def saver(cli):
    model = SentimentClassifier().fit(TEXTS, LABELS, "cameras")
    model.save("model")
    return model


@pytest.mark.parametrize("how", ["saved", "loaded", "fitted from it"])
def test_it_refuses_a_folder_that_has_learned_since(cli, saver, how):
    model = saver
    if how != "saved":
        model = (
            SentimentClassifier.load("model") if how == "loaded" else SentimentClassifier("model").fit(TEXTS, LABELS)
        )
    cli("learn", write_csv(Path("pans.csv"), starter_rows("cookware")[:20]), "--model", "model", "--domain", "pans")
    model.partial_fit(TEXTS, LABELS, domain="mine").save("elsewhere")
    with pytest.raises(LifesentError, match=r"has changed since.*force=True"):
        model.save(Path("model").absolute())
    assert names("model") == ["cameras", "pans"]
    model.save("model", force=True)
    assert names("model") == names("elsewhere")


def test_its_own_saves_and_a_new_model_may_replace_what_is_there(saver):
    for domain in ("one", "two"):
        saver.partial_fit(TEXTS, LABELS, domain=domain).save("model")
    assert names("model") == ["cameras", "one", "two"]
    SentimentClassifier().fit(TEXTS, LABELS, "afresh").save("model")
    assert names("model") == ["afresh"]
