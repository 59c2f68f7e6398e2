"""Score the model that ships on what it has not met."""

from collections.abc import Sequence
from copy import copy, deepcopy
from typing import Any

import numpy as np

from lifesent.analysis.additions import HEADS, LINEAR
from lifesent.corpus.review import Review, labels_of
from lifesent.evaluation.scores import confusion, describe
from lifesent.methods.table import load
from lifesent.storage.atomic import write_json
from recipes import ALL, BUILD, SCORES, bytes_in
from recipes.adapter import SHIPPED, folder_of
from recipes.heads import with_stored_vectors
from recipes.language_rates import language_rates
from recipes.linear import CLAUSES_DOMAIN
from recipes.reviews import language_rows, language_tests, parts, semeval_sentences
from recipes.samples import SEED, first, polar, thinned, tuning

SKEWED_POSITIVES_PER_NEGATIVE = 9
THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)
LABELS, DRAWS, DRAWN_FROM = 100, 3, 500
Scores = dict[str, Any]


def models(left_out: str) -> dict[str, Any]:
    """The models to score, by the names that the model card gives them."""
    linear, heads = (load(BUILD / left_out / part) for part in (LINEAR, HEADS))
    accurate = with_stored_vectors(heads).around(linear)
    everywhere = copy(accurate)
    everywhere.encodes_all = True
    return {"default": linear, "accurate": accurate, "encode_all": everywhere}


def p_positive(model: Any, reviews: Sequence[Review], domain: str = "") -> np.ndarray:
    return model.score_texts([review.text for review in reviews], [domain] * len(reviews))[0][:, 1]


def measure(reviews: Sequence[Review], answers: Sequence[int] | np.ndarray) -> Scores:
    return describe(confusion(labels_of(reviews), np.array(answers, dtype=np.int64)))


def compare(ours: dict[str, Any], reviews: Sequence[Review]) -> Scores:
    """Every row counts, also one that a model notes as unreadable."""
    found = {name: p_positive(model, reviews) for name, model in ours.items()}
    answers = {name: found[name] >= model.threshold_ for name, model in ours.items()}
    encoded = round(100 * float(np.mean(found["accurate"] != found["default"])), 2)
    return {"encoded": encoded, **{name: measure(reviews, labels) for name, labels in answers.items()}}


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
    shipped = models(ALL)
    languages = {}
    for name, rows in language_tests().items():
        taught = {
            f"{model}_taught": after_labels(shipped[model], name, polar(rows)) for model in ("default", "accurate")
        }
        languages[name] = compare(shipped, polar(rows)) | taught
    skewed = thinned(parts("dsc24").test, SKEWED_POSITIVES_PER_NEGATIVE)
    leanings = p_positive(shipped["default"], skewed)
    real = [domain for domain in shipped["default"].domains() if domain.name != CLAUSES_DOMAIN]
    scores = {
        "reviews": sum(domain.negative + domain.positive for domain in real),
        "features": len(shipped["default"].evidence_),
        "bytes": bytes_in(BUILD / ALL),
        "adapter_bytes": sum(bytes_in(folder_of(plan)) for plan in SHIPPED),
        "languages": languages,
        "dsc24": compare(shipped, parts("dsc24").test),
        "semeval": compare(shipped, semeval_sentences()),
        "thresholds": {str(threshold): measure(skewed, leanings >= threshold) for threshold in THRESHOLDS},
        "language_rates": language_rates(shipped["default"]),
    }
    write_json(SCORES, scores)


if __name__ == "__main__":
    main()
