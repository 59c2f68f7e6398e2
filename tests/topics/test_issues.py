"""Which topics are found, and how a mention takes its side. The reviews are model-written."""

import random
from itertools import product
from weakref import ref

import pytest

from lifesent import SentimentClassifier
from lifesent.report import make_report
from lifesent.text.encoders.frozen import FrozenEncoder
from lifesent.topics import meaning, space, survey

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WHEN = ("on Monday", "at the airport", "late at night", "in the rain", "near the station", "before my exam")
FAULTS = {
    "cancel": ("The driver cancelled {}.", "Sadly my driver cancelled {}.", "Drivers cancel {}."),
    "rude": ("The driver was rude {}.", "A rude driver came {}.", "He was so rude {}."),
    "dirty": ("The seat was dirty {}.", "It was filthy inside {}.", "It was not clean {}."),
    "fee": ("The fee is too much {}.", "I hate the fee {}.", "Nobody explained the fee {}."),
}
VENTING = ("Worst taxi ever.", "Avoid this taxi.", "Meh.", "I hate this taxi.", "Terrible, never again.")
PRAISE = ("The driver was friendly {}.", "A great driver came {}.", "Excellent driver {}.")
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


def test_topics_name_the_fault_and_leave_out_venting_and_the_business(model, rides):
    found = complaints(model.report(rides))
    assert {name: one["reviews"] for name, one in found.items()} == dict.fromkeys(
        ("driver cancelled", "rude driver", "seat was dirty", "fee"), 18
    )
    assert found["driver cancelled"]["subject"] == found["rude driver"]["subject"] == "driver"


def test_too_much_of_a_vague_quality_is_a_fault(model, rides):
    said = ("The van is too old {}.", "Sadly it was too old {}.", "Far too old, awful {}.")
    assert complaints(model.report(rides + written(said, 1)))["too old"]["reviews"] == 18


def test_a_denied_quality_and_its_opposite_are_one_topic(model, rides):
    said = ("The route was unflattering {}.", "So unflattering {}.", "It is not flattering {}.", "Not flattering {}.")
    found = complaints(model.report(rides + written(said, 1)))
    assert [one["reviews"] for name, one in found.items() if "flattering" in name] == [24]


def test_what_both_sides_call_their_own_is_no_topic(model, rides):
    unhappy = written(("Sadly my dog was there {}.", "Our dog was there {}, awful.", "My dog came {}, terrible."), 1)
    happy = written(["Excellent, and our dog came {}."], 5)
    assert not [name for _, name in sizes(model.report(rides + unhappy + happy)) if "dog" in name]


def test_a_name_of_two_words_does_not_count_its_first_word_alone(model, rides):
    periods = ("I hate the waiting period {}.", "The waiting period is unfair {}.", "A useless waiting period {}.")
    waits = [
        f"{opinion} we waited {{}}." for opinion in ("Sadly", "Awful,", "Terrible,", "Horrible,", "Bad,", "Worse,")
    ]
    found = complaints(model.report(rides + written([*periods, *waits], 1)))
    assert found["waiting period"]["reviews"] == 18


def test_the_order_of_the_reviews_does_not_matter(model, rides):
    assert model.report(rides).to_json()["topics"] == model.report(rides[::-1]).to_json()["topics"]


def test_a_pasted_sentence_names_no_fault(model):
    pasted = [{"text": "The parcel was left in a puddle by a careless courier.", "stars": 1}] * 50
    assert set(complaints(model.report(pasted + written(PRAISE, 5)))) <= {"parcel", "puddle", "courier"}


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
class TestByMeaning:
    def test_a_topic_spans_languages(self, model, rides):
        spanish = [{"text": text, "stars": 1} for text in IN_SPANISH]
        assert complaints(model.report(rides + spanish, accurate=True))["driver cancelled"]["reviews"] == 21

    def test_the_encoders_are_closed_before_the_report_is_put_together(self, model, rides, monkeypatch):
        used, left, encode, findings = [], [], FrozenEncoder.encode, make_report.compute_findings
        monkeypatch.setattr(FrozenEncoder, "encode", lambda one, texts: used.append(ref(one)) or encode(one, texts))
        monkeypatch.setattr(
            make_report, "compute_findings", lambda one: left.extend(use() for use in used) or findings(one)
        )
        model.report(rides, accurate=True)
        assert set(left) == {None}

    def test_a_name_alone_finds_its_reviews_and_listed_words_find_only_themselves(self, model, rides):
        assert not complaints(model.report(rides, topics="cleanliness"))
        rows = model.report(rides, topics="cleanliness", accurate=True).rows
        assert rows["complaints"].dropna().index.tolist() == list(range(36, 54))
        assert sizes(model.report(rides, topics="hygiene: dirty", accurate=True)) == {("complaint", "hygiene"): 6}

    def test_another_language_gets_topics_in_its_own_words(self, model):
        endings = ("", " otra vez", " desde ayer", " de verdad", " como siempre", " esta semana")
        faults = ("La batería se agota muy rápido", "El paquete llegó con mucho retraso", "La pantalla está rota")
        reviews = [{"text": f"{fault}{end}.", "stars": 1} for fault, end in product(faults, endings)]
        found = complaints(model.report(reviews, accurate=True))
        assert [one["reviews"] for one in found.values()] == [6, 6, 6]
        assert all(any(word in name for name in found) for word in ("batería", "retraso", "pantalla"))

    def test_a_large_file_is_counted_without_encoding_all_of_it(self, model, rides, monkeypatch):
        encoded, encode = [], space.Space._encoded
        monkeypatch.setattr(space.Space, "_encoded", lambda self, texts: encoded.extend(texts) or encode(self, texts))
        monkeypatch.setattr(survey, "_ENCODED", {"complaint": 300, "praise": 30})
        monkeypatch.setattr(meaning, "_LEAST_TO_LEARN_FROM", 50)
        many = [row | {"text": row["text"].replace(".", f" on trip {n}.", 1)} for n in range(12) for row in rides[:90]]
        found = complaints(model.report(many, topics="cleanliness", accurate=True))
        assert found["cleanliness"]["reviews"] == pytest.approx(12 * 18, rel=0.1)
        assert len(encoded) < len(many) / 2
