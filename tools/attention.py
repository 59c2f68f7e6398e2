"""./run attention: whether BLAN's attention falls on opinion words, into metrics/attention.json.

Each network carries its weights through the domains of Amazon(20) once, and then reads the first fold's test reviews.
The opinion words are those of VADER's lexicon (Hutto and Gilbert, ICWSM 2014; MIT licence), from its own package.
"""

import json
import tempfile
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.corpus.review import CLASS_NAMES, NEGATIVE, POSITIVE, Review, labels_of
from lifesent.corpus.tables import write_source
from lifesent.evaluation.scores import METRICS, score
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.methods import table
from lifesent.research.build_layout import BuildLayout
from lifesent.research.corpora.catalogue import read_public
from lifesent.research.jobs.build_vectors import build_vectors
from lifesent.research.jobs.preprocess import preprocess
from lifesent.research.jobs.trace import code_used, models_used
from lifesent.research.page.papers import CAMERA_REVIEW
from lifesent.research.protocol import FoldInputs, Protocol, domain_order
from lifesent.storage.atomic import write_json
from lifesent.storage.cache import filling, open_memo
from lifesent.storage.checksums import hash_path
from lifesent.text.vectors import WordVectors
from stages.params import Params
from tools import ROOT
from tools.experiments import load_experiment
from tools.opinion_words import Lexicon, WordWeights, measure

RESULTS = ROOT / "metrics/attention.json"
FOLD, SEED = 0, 0
FILTERS = {"above_1": 1.0, "above_1_3": 1.3}
EXPECTED_WORDS = {"good": (1, POSITIVE), "heavy": (1, NEGATIVE), "recommend": (2, POSITIVE)}
"""Where the paper's introduction says that a reader of its example looks: each word's sentence and polarity."""


def vader_lexicon() -> Lexicon:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    valences = SentimentIntensityAnalyzer().lexicon
    return {word: POSITIVE if valence > 0 else NEGATIVE for word, valence in valences.items() if word.isalpha()}


def prepare(params: Params, layout: BuildLayout) -> FoldInputs:
    preprocess(layout.source, layout.prepared, params.entry.text, params.split, params.compute)
    build_vectors(layout, [FOLD], params.vectors, params.compute)
    corpus = layout.prepared
    vectors = cache(partial(WordVectors.load, layout.vectors(FOLD)))
    reviews = cache(lambda domain: list(corpus.reviews(domain)))
    inputs = FoldInputs(FOLD, corpus.domains, reviews, vectors={None: vectors})
    training = [review for domain in corpus.domains for review in inputs.part(domain, "train")]
    knowledge = KnowledgeBase(bayes=params.bayes, min_support=params.patterns.min_support).learn(training)
    return replace(inputs, knowledge=knowledge)


def carried(params: Params, layout: BuildLayout, inputs: FoldInputs, name: str, **overrides: float) -> Any:
    """The run's network after the last domain."""
    run, settings = params.run(name), params.settings(name).model_dump() | overrides
    code = code_used(models_used(run.method, params.settings(name)))
    data = [hash_path(layout.prepared.path), params.vectors.model_dump(), params.bayes.model_dump()]
    with open_memo("attention") as memo:
        entry = memo.entry(run.method, settings, code, data, params.patterns.min_support, FOLD, SEED)
        if not entry.is_dir():
            protocol = Protocol(run, inputs, SEED, partial(table.create, run.method, settings, SEED, params.entry.text))
            (model,) = deque(protocol.sequence(domain_order(inputs.domains, SEED)), maxlen=1)
            with filling(entry) as folder:
                model.save(folder / "model")
        return table.load(entry / "model")


def final_weights(model: Any, reviews: Sequence[Review]) -> WordWeights:
    """Eq. 7 for BLAN, and Eq. 4 for nBLAN."""
    from lifesent.methods.neural.networks.blan_network import attend

    return [attend(model.network_, model.encode([review]), model.settings)[0] for review in reviews]


def on_the_example(model: Any, domains: Sequence[str]) -> dict[str, Any]:
    """The lifelong attention that the paper's Figure 2 draws, with each domain as the target in turn."""
    reviews = [model.read([CAMERA_REVIEW], domain)[0] for domain in domains]
    readings, sentences = [model.lifelong_attention(review) for review in reviews], reviews[0].sentences
    found: dict[str, Any] = {"targets": len(domains)}
    for word, (sentence, side) in EXPECTED_WORDS.items():
        weights = np.array([reading.words[sentence][:, side] for reading in readings])
        tops = Counter(sentences[sentence][place] for place in weights.argmax(axis=1))
        mean = float(weights[:, sentences[sentence].index(word)].mean())
        found[word] = {"weight": round(mean, 3), "is_top": tops[word], "usual_top": tops.most_common(1)[0][0]}
    for side, name in enumerate(CLASS_NAMES):
        means = np.mean([reading.sentences[:, side] for reading in readings], axis=0)
        found[f"{name}_sentences"] = {str(number): round(float(mean), 3) for number, mean in enumerate(means, 1)}
    return found


def longest_sentence_share(reviews: Sequence[Review], sentence_weights: Sequence[np.ndarray]) -> float:
    """Of the reviews with several sentences, the percentage whose top sentence is a longest one, over both sides."""
    hits = []
    for review, weights in zip(reviews, sentence_weights, strict=True):
        lengths = np.array([len(sentence) for sentence in review.sentences])
        if len(lengths) > 1:
            hits.append(lengths[weights.argmax(axis=0)] == lengths.max())
    return round(100 * float(np.mean(hits)), 1)


def scores_of(model: Any, tests: Mapping[str, Sequence[Review]]) -> dict[str, float]:
    by_domain = [score(labels_of(reviews), model.predict(reviews)) for reviews in tests.values()]
    return dict(zip(METRICS, np.mean(by_domain, axis=0).round(1).tolist(), strict=True))


def study(params: Params, layout: BuildLayout, lexicon: Lexicon) -> dict[str, Any]:
    inputs = prepare(params, layout)
    tests = {domain: [one for one in inputs.part(domain, "test") if one.sentences] for domain in inputs.domains}
    reviews = [review for members in tests.values() for review in members]
    nblan = carried(params, layout, inputs, "nblan-carried")
    attentions = {"nblan": final_weights(nblan, reviews)}
    found: dict[str, Any] = {"scores": {"nblan": scores_of(nblan, tests)}, "example": {}, "longest_sentence": {}}
    pairs = []
    for name, min_ratio in FILTERS.items():
        blan = carried(params, layout, inputs, "blan-carried", min_ratio=min_ratio)
        readings = [blan.lifelong_attention(review) for review in reviews]
        lifelong, final = [np.concatenate(reading.words) for reading in readings], final_weights(blan, reviews)
        # Eq. 7 is the mean of the lifelong attention and the network's own.
        own = [2 * both - part for both, part in zip(final, lifelong, strict=True)]
        attentions |= {f"lifelong_{name}": lifelong, f"own_{name}": own, f"final_{name}": final}
        pairs += [(f"lifelong_{name}", baseline) for baseline in ("chance", f"own_{name}", "nblan")]
        found["scores"][name] = scores_of(blan, tests)
        found["example"][name] = on_the_example(blan, inputs.domains)
        found["longest_sentence"][name] = longest_sentence_share(reviews, [reading.sentences for reading in readings])
    pairs.append(("lifelong_above_1_3", "lifelong_above_1"))
    return {"reviews": len(reviews), **found, "top_word": measure(reviews, attentions, lexicon, pairs)}


def main() -> None:
    params, lexicon = load_experiment("amazon20").params, vader_lexicon()
    with tempfile.TemporaryDirectory() as scratch:
        layout = BuildLayout(Path(scratch))
        write_source(read_public(params.corpus, sample=None, seed=SEED), layout.source)
        figures = study(params, layout, lexicon)
    figures["lexicon"] = {"source": f"vaderSentiment {version('vaderSentiment')}", "words": len(lexicon)}
    print(json.dumps(figures, indent=2))
    write_json(RESULTS, figures)


if __name__ == "__main__":
    main()
