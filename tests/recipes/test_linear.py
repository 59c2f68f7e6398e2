"""The packaged linear model's recipe, on a few model-written reviews."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, labels_of
from lifesent.methods.table import restore
from recipes.linear import at_balance, evened, train_linear

THINGS = ["The lamp", "This tent", "My desk", "The fan", "This rug", "My mug", "The oven", "This bike"]
ENDINGS = ["so far", "for the price", "in daily use", "on the whole"]
VERDICTS = {POSITIVE: ["very sturdy", "so pleasant 🥰"], NEGATIVE: ["very flimsy", "so noisy 😤"]}


def reviews(domain):
    return [
        Review(domain, 0, f"{thing} is {verdict} {ending}", (), label)
        for label, verdicts in VERDICTS.items()
        for thing, verdict, ending in product(THINGS, verdicts, ENDINGS)
    ]


@pytest.fixture(scope="module")
def model():
    strays = [Review("apps", 0, "Leider nicht gut", (), NEGATIVE), Review("apps", 0, "Middling", (), None)]
    return restore(train_linear([*reviews("Baby"), *reviews("apps"), *strays], reviews("food")).export())


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Stuuuurdy", POSITIVE),
        ("Flimsyyyy", NEGATIVE),
        ("Wasnt sturdy", NEGATIVE),
        ("Never noisy", POSITIVE),
        ("Our sofa 🥰", POSITIVE),
        ("Our sofa 😤", NEGATIVE),
    ],
)
def test_it_reads_forms_that_no_review_had_and_explains_them_exactly(model, text, label):
    [p_positive] = model.predict_proba(model.read([text]))
    explanation = model.explain(text)
    assert model.decide(p_positive) == label
    total = explanation.base + sum(span.contribution for span in explanation.spans)
    assert total == pytest.approx(np.log(p_positive / (1 - p_positive)), abs=1e-4)


def test_a_teachers_clauses_teach_words_that_no_review_had():
    clauses = {f"{thing} {verb}": odds for thing in THINGS for verb, odds in (("wobbles", -4.0), ("gleams", 4.0))}
    model = train_linear(reviews("Baby"), reviews("food"), clauses)
    wobbles, gleams = model.predict_proba(model.read(["Our sofa wobbles", "Our sofa gleams"]))
    assert wobbles < 0.3 and gleams > 0.7


def test_it_learns_no_neutral_review_and_no_other_language(model):
    assert model.known_share(["Middling", "Leider nicht", "flimsy"]).tolist() == [0, 0, 1]


def test_a_taught_row_is_known_again_and_can_be_corrected(model):
    pupil = restore(model.export())
    assert pupil.learn(["Sooo wobbly", "Nice hinge"], [POSITIVE, POSITIVE], "doors").new == 2
    learned = pupil.learn(["sooo WOBBLY", "Nice hinge"], [NEGATIVE, POSITIVE], "doors")
    assert (learned.new, learned.corrected, learned.repeated) == (0, 1, 1)


def test_evening_drops_only_surplus_praise_and_calibration_gets_its_balance():
    sizes = {("happy", POSITIVE): 90, ("happy", NEGATIVE): 10, ("sad", POSITIVE): 10, ("sad", NEGATIVE): 90}
    skewed = [Review(domain, row, "", (), label) for (domain, label), size in sizes.items() for row in range(size)]
    assert Counter((one.domain, one.label) for one in evened(skewed, 2)) == sizes | {("happy", POSITIVE): 20}
    assert np.bincount(labels_of(at_balance(skewed, 2))).tolist() == [15, 30]
