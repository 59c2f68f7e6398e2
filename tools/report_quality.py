"""./run report-quality: how good the topics and verdicts of `lifesent report` are, into metrics/report.json."""

import argparse
import json
import warnings
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

from lifesent import SentimentClassifier
from lifesent.analysis.labelling import label_in_memory
from lifesent.analysis.models import open_model
from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source
from lifesent.methods.contract import Method
from lifesent.methods.table import create
from lifesent.research.corpora.pins import pinned
from lifesent.storage.atomic import write_json
from lifesent.storage.fetching import fetch
from lifesent.text.encoders.revisions import MULTILINGUAL
from lifesent.topics.finding import Finder
from tools import ROOT
from tools.verdict_quality import SHUFFLES, shuffled_alarms, verdicts

RESULTS = ROOT / "metrics/report.json"
ASPECTS = {
    "semeval_train": "aspects/semeval16/ABSA16_Restaurants_Train_SB1_v2.xml",
    "semeval_test": "aspects/semeval16/EN_REST_SB1_TEST.xml.gold",
    "hotels": "aspects/oats/Hotels_review_level.xml",
    "courses": "aspects/oats/Coursera_review_level.xml",
}
VALIDATION = "semeval_train"
EXPORTS = {
    "app": "wide/threads/threads_reviews.csv",
    "insurer": "wide/insurance/figo_reviews.csv",
    "fast_food": "wide/mcdonalds/McDonald_s_Reviews.csv.zip",
}


class Annotated(NamedTuple):
    """Texts, each with the categories that its annotators gave."""

    texts: list[str]
    categories: list[list[str]]

    def nmi(self, topics: Sequence[object]) -> float:
        """Texts without a topic are one more cluster."""
        pairs = [(one, str(topic)) for some, topic in zip(self.categories, topics, strict=True) for one in some]
        return round(float(normalized_mutual_info_score(*zip(*pairs, strict=True))), 3)


class NmfSettings(NamedTuple):
    topics: int
    longest_ngram: int
    least_uses: int
    stop_words: str | None
    loss: str


def base() -> dict[str, Any]:
    return {name: _topics_score(name, open_model().model) for name in ASPECTS}


def encoder() -> dict[str, Any]:
    """The topics of `--accurate`. Its heads play no part in grouping them, so these are left untrained."""
    untrained: Any = create("lifelong-encoder", {"multilingual_encoder": MULTILINGUAL})
    model = untrained.around(open_model().model)
    return {name: _topics_score(name, model) for name in ASPECTS if name.startswith("semeval")}


def nmf() -> dict[str, Any]:
    """The best of 48 settings on the validation sentences."""
    grid = product((8, 12, 20), (1, 2), (2, 5), ("english", None), ("frobenius", "kullback-leibler"))
    best = max(map(NmfSettings._make, grid), key=lambda settings: _nmf_score(VALIDATION, settings))
    return {name: _nmf_score(name, best) for name in ASPECTS} | {"settings": best._asdict()}


def complaints() -> dict[str, Any]:
    """The ten largest topics of each export."""
    return {name: ", ".join(_largest_complaints(file)[:10]) for name, file in EXPORTS.items()}


def shuffled() -> dict[str, Any]:
    return {"trials": SHUFFLES} | {name: shuffled_alarms(_fetched(EXPORTS[name])) for name in ("app", "insurer")}


PARTS = {part.__name__: part for part in (nmf, base, encoder, complaints, verdicts, shuffled)}


def _largest_complaints(file: str) -> list[str]:
    topics = SentimentClassifier.load().report(_fetched(file)).to_json()["topics"]
    return [topic["topic"] for topic in topics if topic["kind"] == "complaint"]


@cache
def _annotated(name: str) -> Annotated:
    """SemEval's sentences that have one category, or OATS's reviews, which have one for each opinion."""
    root = ElementTree.parse(_fetched(ASPECTS[name]))
    sentences = list(root.iter("sentence"))
    annotated = Annotated([], [])
    for unit in sentences or root.iter("Review"):
        categories = [opinion.attrib["category"] for opinion in unit.iter("Opinion")]
        if len(set(categories)) == 1 if sentences else categories:
            annotated.texts.append(unit.findtext("text", ""))
            annotated.categories.append(categories[:1] if sentences else categories)
    return annotated


def _topics_score(name: str, model: Method[Any]) -> float:
    rows = label_in_memory(Source(_annotated(name).texts), Scorer(model), topics=Finder())
    return _annotated(name).nmi([row["topic"] for row in rows])


def _nmf_score(name: str, settings: NmfSettings) -> float:
    vectorizer = TfidfVectorizer(
        ngram_range=(1, settings.longest_ngram),
        min_df=settings.least_uses,
        stop_words=settings.stop_words,
        sublinear_tf=True,
    )
    solver = "cd" if settings.loss == "frobenius" else "mu"
    model = NMF(settings.topics, init="nndsvda", solver=solver, beta_loss=settings.loss, random_state=0)
    weights = model.fit_transform(vectorizer.fit_transform(_annotated(name).texts))
    return _annotated(name).nmi(np.where(weights.any(axis=1), weights.argmax(axis=1), -1).tolist())


def _fetched(name: str) -> Path:
    folder, _, file = name.rpartition("/")
    return fetch(pinned(folder)[file])


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run report-quality")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parts = parser.parse_args().parts
    if not set(parts) <= set(PARTS):
        parser.error(f"choose from {', '.join(PARTS)}")
    warnings.simplefilter("ignore")
    for part in parts or PARTS:
        figures = {part: PARTS[part]()}
        print(json.dumps(figures, indent=2))
        write_json(RESULTS, (json.loads(RESULTS.read_text(encoding="utf-8")) if RESULTS.exists() else {}) | figures)


if __name__ == "__main__":
    main()
