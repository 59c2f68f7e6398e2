import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import f1_score

from lifesent.research.results.predictions import from_table
from lifesent.research.results.threshold import answers_at, tuned_threshold


def reviews(seed, neutral=0.0):
    random = np.random.default_rng(seed)
    labels = random.choice(3, 60, p=[0.25, 0.75 - neutral, neutral])
    evidence = (2 * (labels == 1) + random.normal(size=60)).round(1)
    return labels, evidence, np.where(random.random(60) < neutral, 2, 1), random.integers(1, 4, 60).astype(float)


@pytest.mark.parametrize(("seed", "neutral"), [(0, 0), (1, 0.2)])
def test_no_other_threshold_has_a_better_macro_f1(seed, neutral):
    labels, evidence, predicted, weights = reviews(seed, neutral)
    p_positive = expit(evidence)

    def macro_f1(threshold):
        return f1_score(labels, answers_at(threshold, p_positive, predicted), average="macro", sample_weight=weights)

    best = max(map(macro_f1, np.unique(p_positive)))
    assert macro_f1(tuned_threshold(labels, p_positive, predicted, weights)) == pytest.approx(best)


def test_probabilities_that_crowd_near_one_give_the_same_answers():
    labels, evidence, predicted, weights = reviews(0)
    calm, crowded = (
        answers_at(tuned_threshold(labels, p_positive, predicted, weights), p_positive, predicted)
        for p_positive in (expit(evidence), expit(evidence + 14).round(9))
    )
    assert calm.tolist() == crowded.tolist() and 0 < calm.mean() < 1


@pytest.mark.parametrize(
    ("labels", "p_positive"), [([1, 1], [0.2, 0.9]), ([0, 2], [0.6, 0.9]), ([0, 1], [1.0, 1.0]), ([0, 1], [0.4, 0.9])]
)
def test_the_papers_threshold_stays_unless_another_is_better(labels, p_positive):
    assert tuned_threshold(np.array(labels), np.array(p_positive), np.ones(2, int), np.ones(2)) == 0.5


def test_each_replicate_is_tuned_on_its_own_validation_reviews_and_a_small_budget_is_not():
    given = {("validation", 0): [0.6, 0.8], ("validation", 1): [0.8, 1.0], ("test", 0): [0.75, 0.85]}
    given["test", 1] = given["test", 0]
    table = pd.DataFrame(
        {"domain": "a", "fold": 0, "predicted": 1, "part": part, "seed": seed, "budget": budget}
        | {"row": row, "label": row, "p_positive": p_positive}
        for (part, seed), values in given.items()
        for row, p_positive in enumerate(values)
        for budget in ("all", "labels=20")
    )
    run = from_table({}, table, "here")
    assert run.thresholds == pytest.approx({(0, 0): 0.7, (0, 1): 0.9})
    assert run.full["a", 0].tuned.tolist() == [[1, 1], [0, 0]]
    assert run.test["labels=20"]["a", 0].tuned is None
    assert from_table({}, table[table.part == "test"], "here").full["a", 0].tuned is None
