"""BLAN against a plain loop written from the paper: one review, one sentence and one word at a time."""

import math
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
import torch

from lifesent.corpus.review import NEGATIVE, POSITIVE, labels_of
from lifesent.knowledge.counts import BayesSettings
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods.neural.networks.batch import Batch
from support.toy import review, tiny, toy_reviews, toy_task

MIN_COUNT, SUPPORT = 5, 2  # 10 of 19 scales to 2 of 3.
PAST = [toy_reviews(name, 15, seed) for seed, name in enumerate(("bags", "hats", "mugs"), start=5)]
TARGET = toy_reviews()
REVIEWS = [*toy_reviews(size=4, seed=9), review("the zzz lid broke . great . love the box , very solid .", POSITIVE)]


def domain_ratios(reviews, polarity):
    """Eq. 1 and Table 1."""
    counts = [Counter(word for one in reviews if one.label == label for word in one.tokens) for label in (0, 1)]
    words = [word for word, count in (counts[0] + counts[1]).items() if count >= MIN_COUNT]

    def probability(word, label):
        return (1 + counts[label][word]) / (len(words) + sum(counts[label][other] for other in words))

    return {word: probability(word, polarity) / probability(word, 1 - polarity) for word in words}


def lifelong(word, polarity):
    """Eq. 2."""
    past = [domain_ratios(reviews, polarity).get(word, 0) for reviews in PAST]
    frequent = sum(ratio > 1 for ratio in past) >= SUPPORT
    return (sum(past) if frequent else 0) + domain_ratios(TARGET, polarity).get(word, 1)


def softmax(values):
    exponentials = np.array([math.exp(value - max(values)) for value in values])
    return exponentials / exponentials.sum()


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def bi_gru(weights, name, inputs):
    halves = []
    for suffix, sequence in (("", inputs), ("_reverse", inputs[::-1])):
        w, u, b, c = (
            weights[f"{name}.layer.{key}_l0{suffix}"] for key in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        state, states = np.zeros(u.shape[1]), []
        for x in sequence:
            (x_reset, x_update, x_new), (h_reset, h_update, h_new) = np.split(w @ x + b, 3), np.split(u @ state + c, 3)
            update = sigmoid(x_update + h_update)
            state = (1 - update) * np.tanh(x_new + sigmoid(x_reset + h_reset) * h_new) + update * state
            states.append(state)
        halves.append(states[::-1] if suffix else states)
    return np.hstack(halves)


def attention(weights, name, states):
    """Eq. 4, 9 and 10."""
    w, b, v = (weights[f"{name}.{key}"] for key in ("hidden.weight", "hidden.bias", "context.weight"))
    return softmax([v[0] @ np.tanh(w @ state + b) for state in states])


def enhance(own, knowledge, used):
    """Eq. 5-7 and 11-13."""
    total = own + softmax(knowledge) if used else own
    return total / total.sum()


def scores(model, one, levels, rule):
    weights, documents = model.network_.get_weights(), []
    for polarity in (NEGATIVE, POSITIVE):
        vectors, products = [], []
        for sentence in one.sentences:
            states = bi_gru(weights, "word_gru", model.table_[model.vocabulary_.ids(sentence)].astype(float))
            alphas = [lifelong(word, polarity) for word in sentence]
            vectors.append(enhance(attention(weights, "word_attention", states), alphas, "words" in levels) @ states)
            products.append(math.prod(alphas) ** (1 if rule == "product" else 1 / len(sentence)))  # Eq. 3
        states = bi_gru(weights, f"sentence_grus.{polarity}", vectors)
        own = attention(weights, f"sentence_attentions.{polarity}", states)
        documents.append(enhance(own, products, "sentences" in levels) @ states)  # Eq. 14
    read = [np.concatenate(documents)] * 2 if model.settings.head == "joint" else documents
    return [math.log1p(math.exp(weights["output.weight"][k] @ read[k] + weights["output.bias"][k])) for k in (0, 1)]


def trained(name="blan", **settings):
    knowledge = KnowledgeBase(bayes=BayesSettings(min_count=MIN_COUNT)).learn([one for past in PAST for one in past])
    return tiny(name, epochs=1, **settings).fit(toy_task(TARGET, knowledge=knowledge))


@pytest.mark.parametrize(
    ("name", "settings", "levels"),
    [
        ("blan", {}, ["words", "sentences"]),
        ("blan", {"sentence_rule": "geometric-mean", "head": "separate"}, ["words", "sentences"]),
        ("blan", {"lifelong": "words"}, ["words"]),
        ("blan", {"lifelong": "sentences"}, ["sentences"]),
        ("nblan", {}, []),
    ],
)
def test_probabilities_and_loss(name, settings, levels):
    model = trained(name, **settings)
    pairs = [scores(model, one, levels, settings.get("sentence_rule", "product")) for one in REVIEWS]
    theta = [sigmoid(positive - negative) for negative, positive in pairs]  # Eq. 15
    assert model.predict_proba(REVIEWS) == pytest.approx(theta, abs=1e-5)

    loss = sum(
        -math.log(p if one.label == POSITIVE else 1 - p) + 0.01 * sum(pair)  # Eq. 17
        for one, p, pair in zip(REVIEWS, theta, pairs, strict=True)
    )
    examples = replace(model.encode(REVIEWS), reviews={"targets": labels_of(REVIEWS), "weights": np.ones(len(REVIEWS))})
    assert model.network_.loss(Batch(examples, torch.device("cpu"))).item() * len(REVIEWS) == pytest.approx(loss, 1e-4)


def test_products_beyond_the_range_of_floats_give_the_exact_softmax():
    long = review("great " * 400 + ". " + "great " * 400 + ". " + "great " * 399 + ". awful .")
    exact = [
        math.prod(Decimal(lifelong(word, POSITIVE)) ** n for word, n in Counter(s).items()) for s in long.sentences
    ]
    assert max(exact) > Decimal("1e400")
    shown = trained().lifelong_attention(long).sentences[:, POSITIVE]
    assert shown.tolist() == pytest.approx(softmax(exact).tolist()) == [0.5, 0.5, 0, 0]


@pytest.mark.parametrize(("scaling", "scale"), [("sum", float), ("mean", lambda alpha: alpha / 4), ("log", math.log)])
def test_each_scaling_of_equation_2(scaling, scale):
    sentence = REVIEWS[-1].sentences[-1]
    shown = trained(scaling=scaling).lifelong_attention(REVIEWS[-1]).words[-1][:, POSITIVE]
    assert shown == pytest.approx(softmax([scale(lifelong(word, POSITIVE)) for word in sentence]))


def test_displayed_attention_covers_each_word_and_sums_to_one():
    shown = trained().attention(REVIEWS[-1])
    assert [len(weights) for weights in shown.words] == [5, 2, 7]
    for weights in (*shown.words, shown.sentences):
        assert weights.sum(axis=0) == pytest.approx([1, 1])
