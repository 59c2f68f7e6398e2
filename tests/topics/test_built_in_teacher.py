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
    assert [named(found, word)["reviews"] for word in ("cancel", "rude", "fee")] == [18] * 3
    # A sum of words does not always see that "not clean" is dirty.
    assert 12 <= named(found, "dirty|filthy")["reviews"] <= 18


def test_one_fault_of_many_products_is_one_complaint_and_its_saved_list_counts_the_same(model, tmp_path):
    things = ("kettle", "lamp", "blender", "doorbell", "razor", "printer")
    faults = {
        "stops working": ("The {} stopped working after a month.", "My {} died in a week.", "This {} quit working."),
        "too expensive": ("The {} is overpriced.", "Far too expensive for a {}.", "This {} is not worth the price."),
    }
    texts = [sentence.format(thing) for sentences in faults.values() for sentence, thing in product(sentences, things)]
    reviews, expected = [{"text": text, "stars": 1} for text in texts], {("complaint", name): 18 for name in faults}
    assert sizes(model.report(reviews, save_topics=tmp_path / "topics.txt")) == expected
    assert sizes(model.report(reviews, topics=tmp_path / "topics.txt")) == expected


@pytest.mark.parametrize(
    ("late", "dear", "other"),
    [
        ("El paquete llegó con mucho retraso", "Es demasiado caro para lo que es", "Lo compré para mi madre"),
        ("Pengirimannya lama sekali sampai rumah", "Harganya terlalu mahal untuk saya", "Saya beli untuk ibu saya"),
        ("这家店的物流太慢了", "这个东西实在太贵了", "这是给妈妈买的东西"),
    ],
)
def test_stars_show_common_complaints_in_another_language_without_the_encoder(model, late, dear, other, tmp_path):
    said = [(late, 1)] * 5 + [(dear, 2)] * 4 + [(other, 1)] * 6 + [(f"{other}, {dear}", 5)] * 3
    reviews = [{"text": f"{text} {number}", "stars": stars} for number, (text, stars) in enumerate(said)]
    expected = {("complaint", "slow delivery"): 5, ("complaint", "too expensive"): 4}
    assert sizes(model.report(reviews, save_topics=tmp_path / "topics.txt")) == expected
    assert sizes(model.report(reviews, topics=tmp_path / "topics.txt")) == expected


@pytest.mark.parametrize("lead", ["a", "and", "is"])
def test_no_name_begins_with_a_small_word(lead):
    def likeness_of(tried):
        return np.array([1.5 if phrase.startswith(f"{lead} ") else 1 for phrase in tried])

    clauses = [f"{lead} leaking kettle"] * 3
    assert english_name(clauses, "complaint", {"poor fuel economy": 0}, likeness_of).text == "leaking kettle"


def test_praise_comes_from_happy_reviews_alone(model, rides):
    report = model.report(rides)
    assert any("driver" in name for kind, name in sizes(report) if kind == "praise")
    assert report.rows["praise"][:72].isna().all()


def test_a_heading_names_a_topic_only_if_its_clauses_bear_it_out():
    def name(clauses):
        # The heading is as near as can be, so only its words can count against it.
        return english_name(clauses, "complaint", {"poor fuel economy": 1}, lambda tried: np.ones(len(tried))).text

    assert name(["Poor fuel economy.", "The economy on fuel is poor.", "Such poor economy, it drinks fuel."]) == (
        "poor fuel economy"
    )
    assert "mileage" in name(["Mileage tracking is broken.", "The mileage tracking stopped.", "No mileage tracking."])


@pytest.mark.parametrize("mask", ["XXXX", "xx/xx", "[REDACTED]", "ann@example.com", "+44 20 7946 0958"])
def test_what_was_blanked_out_or_must_be_is_in_no_name(model, mask):
    said = (f"The rude agent {mask} shouted at me {{}}.", f"Their {mask} parcel locker is jammed shut {{}}.")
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
    assert found <= set(range(36, 54)) and len(found) >= 9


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

    def test_a_complaint_that_no_heading_knows_is_named_in_its_own_language(self, model):
        endings = ("", " otra vez", " desde ayer", " de verdad", " como siempre", " esta semana")
        faults = ("La batería se agota muy rápido", "El paquete llegó con mucho retraso", "El ascensor está averiado")
        reviews = [{"text": f"{fault}{end}.", "stars": 1} for fault, end in product(faults, endings)]
        found = complaints(model.report(reviews, accurate=True))
        assert [named(found, word)["reviews"] for word in ("battery", "delivery", "ascensor")] == [6, 6, 6]
