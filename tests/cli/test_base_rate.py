"""A named domain learns its own base rate from a shortlist, and no other domain is moved by that."""

from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

from lifesent import SentimentClassifier
from lifesent.methods.contract import log_odds
from lifesent.methods.table import load
from support.command import starter_rows, write_csv

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
THINGS = ("parcel", "invoice", "courier", "ticket", "order", "receipt", "voucher", "account")
NEWS = ("arrived on Monday", "is in the other room", "has a number on it", "came in March", "was sent by post")
PLAIN = [f"The {thing} {news}." for thing in THINGS for news in NEWS]
"""Model-written, with no opinion, so the packaged model doubts them."""
LABELS = ["positive"] * 2 + ["negative"] * 38
OTHERS = [text for text, _ in starter_rows("speakers")]


@pytest.fixture(scope="module")
def packaged():
    return SentimentClassifier.load()


@pytest.fixture
def taught(packaged):
    return deepcopy(packaged).partial_fit(PLAIN, LABELS, domain="inbox")


def shift(model, packaged, domain):
    """Of other reviews' log-odds of positive, on average."""
    return np.mean(log_odds(model.predict_proba(OTHERS, domain)[:, 1]) - log_odds(packaged.predict_proba(OTHERS)[:, 1]))


def test_doubtful_complaints_tilt_their_own_domain_and_no_other(taught, packaged):
    assert shift(taught, packaged, "inbox") < -0.4
    assert abs(shift(taught, packaged, None)) < 0.05


def test_none_of_them_is_set_aside_unless_the_domain_has_no_name(cli):
    file = write_csv(Path("shortlist.csv"), zip(PLAIN, LABELS, strict=True))
    named = cli("learn", file, "--model", "named", "--domain", "inbox", "--json")
    assert named.json["set_aside"] == 0 and "set aside" not in named.err
    assert not cli("learn", file, "--model", "named", "--domain", "inbox", "--json").json["updated"]
    unnamed = cli("learn", file, "--model", "unnamed", "--json")
    assert unnamed.json["set_aside"] > 20 and "give `--domain NAME`" in unnamed.err


def test_praise_that_counts_for_nothing_is_still_reported_as_set_aside(packaged):
    rows = [{"text": text, "label": "positive"} for text in PLAIN + [f"And {text}" for text in PLAIN]]
    assert deepcopy(packaged).learn(rows, domain="inbox")["set_aside"] > 60


def test_complaints_that_the_model_was_sure_of_set_no_base_rate(packaged):
    complaints = [text for text, label in starter_rows("cameras") + starter_rows("novels") if label == "negative"]
    model = deepcopy(packaged).partial_fit(complaints, ["negative"] * len(complaints), domain="inbox")
    assert abs(shift(model, packaged, "inbox")) < 0.1


def test_it_is_saved_explained_and_kept_by_a_rehearsal(taught, tmp_path):
    taught.save(tmp_path / "model")
    model = load(tmp_path / "model")
    expected = taught.predict_proba(OTHERS[:1], "inbox")[0, 1]
    for twin in (model, model.rehearse([])):
        assert twin.predict_proba(twin.read(OTHERS[:1], "inbox"))[0] == pytest.approx(expected, abs=1e-6)
    explanation = model.explain(OTHERS[0], "inbox")
    total = explanation.base + sum(span.contribution for span in explanation.spans)
    assert total == pytest.approx(log_odds(expected), abs=1e-3)


def test_withdrawing_or_forgetting_the_rows_takes_it_out_exactly(taught, tmp_path):
    taught.save(tmp_path / "model")
    withdrawn, forgotten = load(tmp_path / "model"), load(tmp_path / "model")
    withdrawn.withdraw(PLAIN[:10], "inbox")
    assert forgotten.base_rates_.sums != withdrawn.base_rates_.sums != {}
    withdrawn.withdraw(PLAIN[10:], "inbox")
    forgotten.forget("inbox")
    assert withdrawn.base_rates_.sums == forgotten.base_rates_.sums == {}


def test_a_shortlist_does_not_spend_its_places_on_one_sentence_reworded(packaged):
    reworded = [f"The parcel arrived on Monday{', on Monday' * repeats}." for repeats in range(1, 13)]
    texts = [*reworded, *PLAIN]
    model = deepcopy(packaged)
    # With the threshold among them, the reworded ones are the nearest of all.
    model.set_params(threshold=float(np.median(packaged.predict_proba(reworded)[:, 1])))
    picked = [row["text"] for row in model.label(texts, to_label=8)]
    assert len(set(picked)) == 8 and len(set(picked) & set(reworded)) == 1
