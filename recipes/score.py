"""Score the packaged model on what it has not met, beside the first release's and the peers."""

import json
from collections.abc import Sequence
from copy import copy, deepcopy
from typing import Any

import numpy as np

from lifesent.analysis.additions import HEADS
from lifesent.analysis.models import NAMED
from lifesent.corpus.review import Review, labels_of
from lifesent.evaluation.confusion import confusion, describe
from lifesent.methods.table import load
from lifesent.storage.atomic import write_json
from recipes import ALL, BUILD, SCORES
from recipes.adapter import SHIPPED, folder_of
from recipes.heads import with_stored_vectors
from recipes.language_rates import language_rates
from recipes.linear import CLAUSES_DOMAIN
from recipes.peers import ANSWERS
from recipes.reviews import kind_tests, language_rows, language_tests, parts, peers_rows
from recipes.samples import SEED, first, polar, thinned, tuning
from recipes.sentences import TEST, semeval_sentences

SKEWED_POSITIVES_PER_NEGATIVE = 9
THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)
LABELS, DRAWS, DRAWN_FROM = 100, 3, 500
Scores = dict[str, Any]


def models(left_out: str) -> dict[str, Any]:
    """The models to score, by the names that the model card gives them."""
    linear, heads = (load(BUILD / left_out / part) for part in ("linear", HEADS))
    accurate = with_stored_vectors(heads).around(linear)
    everywhere = copy(accurate)
    everywhere.encodes_all = True
    return {"released": load(NAMED["packaged-v1"]), "default": linear, "accurate": accurate, "encode_all": everywhere}


def p_positive(model: Any, reviews: Sequence[Review], domain: str = "") -> np.ndarray:
    return model.score_texts([review.text for review in reviews], [domain] * len(reviews))[0][:, 1]


def measure(reviews: Sequence[Review], answers: Sequence[int] | np.ndarray) -> Scores:
    return describe(confusion(labels_of(reviews), np.array(answers, dtype=np.int64)))


def compare(ours: dict[str, Any], reviews: Sequence[Review], peers: dict[str, list[int]]) -> Scores:
    """Every row counts, also one that a model notes as unreadable."""
    found = {name: p_positive(model, reviews) for name, model in ours.items()}
    answers = {name: found[name] >= model.threshold_ for name, model in ours.items()} | peers
    encoded = round(100 * float(np.mean(found["accurate"] != found["default"])), 2)
    return {"encoded": encoded, **{name: measure(reviews, labels) for name, labels in answers.items()}}


def on_both_samples(ours: dict[str, Any], reviews: list[Review], peers: dict[str, list[int]]) -> Scores:
    """On all these rows, and under "beside_peers" on those that the peers have read."""
    return {**compare(ours, polar(reviews), {}), "beside_peers": compare(ours, peers_rows(reviews), peers)}


def after_labels(model: Any, language: str, test: Sequence[Review]) -> Scores:
    """The mean over a few draws of labels, none of which is of a reported row."""
    pool, random = polar(first(tuning(language_rows()[language]), DRAWN_FROM)), np.random.default_rng(SEED)
    scores = []
    for _ in range(DRAWS):
        drawn, pupil = [pool[place] for place in random.choice(len(pool), LABELS, replace=False)], deepcopy(model)
        pupil.learn([review.text for review in drawn], labels_of(drawn), language)
        scores.append(measure(test, p_positive(pupil, test, language) >= pupil.threshold_)["macro_f1"])
    return {"macro_f1": round(float(np.mean(scores)), 2)}


def main() -> None:
    peers, shipped = json.loads(ANSWERS.read_bytes()), models(ALL)
    languages = {}
    for name, rows in language_tests().items():
        taught = {
            f"{model}_taught": after_labels(shipped[model], name, polar(rows)) for model in ("default", "accurate")
        }
        languages[name] = on_both_samples(shipped, rows, peers[name]) | taught
    skewed = thinned(parts("dsc24").test, SKEWED_POSITIVES_PER_NEGATIVE)
    leanings = p_positive(shipped["default"], skewed)
    real = [domain for domain in shipped["default"].domains() if domain.name != CLAUSES_DOMAIN]
    scores = {
        "reviews": sum(domain.negative + domain.positive for domain in real),
        "features": len(shipped["default"].evidence_),
        "bytes": sum(file.stat().st_size for file in (BUILD / ALL).rglob("*") if file.is_file()),
        "adapter_bytes": sum(file.stat().st_size for plan in SHIPPED for file in folder_of(plan).iterdir()),
        "kinds": {kind: on_both_samples(models(kind), rows, peers[kind]) for kind, rows in kind_tests().items()},
        "languages": languages,
        "dsc24": on_both_samples(shipped, parts("dsc24").test, peers["dsc24"]),
        "semeval": compare(shipped, semeval_sentences(TEST), {}),
        "thresholds": {str(threshold): measure(skewed, leanings >= threshold) for threshold in THRESHOLDS},
        "language_rates": language_rates(shipped["default"]),
    }
    write_json(SCORES, scores)


if __name__ == "__main__":
    main()
