"""Which topics are found, and how a mention takes its side. The reviews are model-written."""

import random
import re
from itertools import product
from weakref import ref

import numpy as np
import pytest

from lifesent import SentimentClassifier
from lifesent.report import make_report
from lifesent.text.encoders.frozen import FrozenEncoder
from lifesent.topics.teachers.catalogue import catalogue
from lifesent.topics.teachers.naming import english_name

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WHEN = ("on Monday", "at the airport", "late at night", "in the rain", "near the station", "before my exam")
FAULTS = {
    "cancel": ("The driver cancelled {}.", "Sadly my driver cancelled {}.", "Drivers cancel {}."),
    "rude": ("The driver was rude {}.", "A rude driver came {}.", "He was so rude {}."),
    "dirty": ("The seat was dirty {}.", "It was filthy inside {}.", "It was not clean {}."),
    "fee": ("The fee is too much {}.", "I hate the fee {}.", "Nobody explained the fee {}."),
}
VENTING = ("Worst taxi ever.", "Avoid this taxi.", "Meh.", "I hate this taxi.", "Terrible, never again.")
PRAISE = ("The driver was friendly {}.", "A polite and friendly driver came {}.", "Such a helpful driver {}.")
IN_SPANISH = ("El conductor canceló el viaje.", "El conductor canceló mi viaje otra vez.", "Mi conductor lo canceló.")


def written(sentences, stars):
    return [{"text": sentence.format(when), "stars": stars} for sentence, when in product(sentences, WHEN)]


@pytest.fixture(scope="module")
def model():
    return SentimentClassifier.load()


@pytest.fixture(scope="module")
def rides():
    draw = random.Random(0)
    unhappy = [row for sentences in FAULTS.values() for row in written(sentences, 1)]
    unhappy = [row | {"text": f"{row['text']} {draw.choice(VENTING)}"} for row in unhappy]
    return unhappy + 4 * written(PRAISE, 5)


def complaints(report):
    return {one["topic"]: one for one in report.to_json()["topics"] if one["kind"] == "complaint"}


def sizes(report):
    return {(one["kind"], one["topic"]): one["reviews"] for one in report.to_json()["topics"]}


def named(found, word):
    (name,) = (name for name in found if re.search(word, name))
    return found[name]


def test_topics_name_the_fault_and_leave_out_venting_and_the_business(model, rides):
    found = complaints(model.report(rides))
    assert len(found) == len(FAULTS)
    assert [named(found, word)["reviews"] for word in ("cancel", "rude", "dirty|filthy", "fee")] == [18] * 4


def test_praise_comes_from_happy_reviews_alone(model, rides):
    report = model.report(rides)
    assert any("driver" in name for kind, name in sizes(report) if kind == "praise")
    assert report.rows["praise"][:72].isna().all()


def test_a_heading_names_a_topic_only_if_its_clauses_bear_it_out():
    def name(clauses):
        # The heading is as near as can be, so only its words can count against it.
        return english_name(clauses, "complaint", {"poor fuel economy": 1}, {}, lambda tried: np.ones(len(tried))).text

    assert name(["Poor fuel economy.", "The economy on fuel is poor.", "Such poor economy, it drinks fuel."]) == (
        "poor fuel economy"
    )
    assert "mileage" in name(["Mileage tracking is broken.", "The mileage tracking stopped.", "No mileage tracking."])


@pytest.mark.parametrize("mask", ["XXXX", "xx/xx", "[REDACTED]", "ann@example.com", "+44 20 7946 0958"])
def test_what_was_blanked_out_or_must_be_is_in_no_name(model, mask):
    said = (f"I called {mask} and nobody answered {{}}.", f"We called {mask} and were ignored {{}}.")
    found = model.report(written(said, 1)).to_json()["topics"]
    assert found
    assert not re.search("xx|redacted|ann|example|44|7946", " ".join(f"{one['topic']} {one['words']}" for one in found))


def test_every_word_of_a_name_is_a_customers_or_a_headings(model, rides):
    said = " ".join(row["text"] for row in rides).lower()
    names = [name for _, name in sizes(model.report(rides))]
    assert all(name in said or name in catalogue().headings for name in names)
    assert all(" " in name for name in names)


def test_the_order_of_the_reviews_does_not_matter(model, rides):
    assert model.report(rides).to_json()["topics"] == model.report(rides[::-1]).to_json()["topics"]


def test_a_name_alone_finds_reviews_that_do_not_use_it(model, rides):
    rows = model.report(rides, topics="dirty vehicle").rows
    found = set(rows["complaints"].dropna().index)
    assert found <= set(range(36, 54)) and len(found) >= 12


def test_a_listed_phrase_is_found_anywhere_in_a_clause_unless_it_is_excepted(model, rides):
    assert sizes(model.report(rides, topics="cancel driver")) == {("complaint", "cancel driver"): 18}
    listed = {"cancel driver": {"except": ["airport"]}}
    assert sizes(model.report(rides, topics=listed)) == {("complaint", "cancel driver"): 15}


@pytest.mark.parametrize(
    "review",
    [
        "Superb room, dreadful breakfast.",
        "The room was superb and the breakfast was awful.",
        "Although the breakfast was slow, the room was wonderful.",
        "A wonderful room despite the horrible breakfast.",
        "The room was lovely but the breakfast was dreadful.",
    ],
)
@pytest.mark.parametrize("stars", [1, 5])
def test_each_mention_has_its_own_side(model, review, stars):
    report = model.report([{"text": review, "stars": stars}], topics="room, breakfast")
    assert sizes(report) == {("praise", "room"): 1, ("complaint", "breakfast"): 1}


def test_a_list_of_things_shares_one_opinion(model):
    report = model.report(["The room, the lift and the breakfast were terrible."], topics="room, breakfast")
    assert sizes(report) == {("complaint", "room"): 1, ("complaint", "breakfast"): 1}


@pytest.mark.slow
@pytest.mark.xdist_group("encoder")
class TestOtherLanguages:
    def test_a_topic_spans_languages(self, model, rides):
        spanish = [{"text": text, "stars": 1} for text in IN_SPANISH]
        assert named(complaints(model.report(rides + spanish, accurate=True)), "cancel")["reviews"] == 21

    def test_the_encoders_are_closed_before_the_report_is_put_together(self, model, rides, monkeypatch):
        used, left, encode = [], [], FrozenEncoder.encode
        monkeypatch.setattr(FrozenEncoder, "encode", lambda one, texts: used.append(ref(one)) or encode(one, texts))
        compute = make_report.compute_findings
        monkeypatch.setattr(make_report, "compute_findings", lambda one: left.extend(u() for u in used) or compute(one))
        model.report([*rides, *({"text": text, "stars": 1} for text in IN_SPANISH)], accurate=True)
        assert set(left) == {None}

    def test_another_language_gets_topics_in_its_own_words(self, model):
        endings = ("", " otra vez", " desde ayer", " de verdad", " como siempre", " esta semana")
        faults = ("La batería se agota muy rápido", "El paquete llegó con mucho retraso", "La pantalla está rota")
        reviews = [{"text": f"{fault}{end}.", "stars": 1} for fault, end in product(faults, endings)]
        found = complaints(model.report(reviews, accurate=True))
        assert [named(found, word)["reviews"] for word in ("batería", "retraso", "pantalla")] == [6, 6, 6]
