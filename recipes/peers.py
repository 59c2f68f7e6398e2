"""Score VADER and Hugging Face's default sentiment pipeline beside the packaged model, on the same rows."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lifesent.corpus.review import Review, by_domain
from lifesent.storage.atomic import write_json
from lifesent.storage.cache import filling, open_memo
from lifesent.storage.checksums import hash_path
from lifesent.text.encoders.hub import switch_off_telemetry
from lifesent.text.encoders.wording import detokenised
from recipes import ALL, KINDS, PEER_SCORES
from recipes.reviews import kind_tests, language_tests, parts
from recipes.samples import first, polar
from recipes.score import Scores, compare, measure, models

ROWS = 480
"""DistilBERT is slow, so it reads only some of each test set: equally many of each domain."""
DISTILBERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
DISTILBERT_REVISION = "714eb0fa89d2f80546fda750413ed43d93601a13"


@cache
def default_pipeline() -> Any:
    """What `transformers.pipeline("sentiment-analysis")` gives."""
    switch_off_telemetry()
    from transformers import pipeline

    return pipeline("text-classification", DISTILBERT, revision=DISTILBERT_REVISION, device="cpu", truncation=True)


def distilbert(texts: Sequence[str], batch_size: int = 8) -> list[int]:
    by_length = sorted(texts, key=len)
    answers = dict(zip(by_length, default_pipeline()(by_length, batch_size=batch_size), strict=True))
    return [int(answers[text]["label"] == "POSITIVE") for text in texts]


def vader(texts: Sequence[str]) -> list[int]:
    """A tie is positive, as it is for our models."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyser = SentimentIntensityAnalyzer()
    return [int(analyser.polarity_scores(text)["compound"] >= 0) for text in texts]


def _remembered(peer: Callable[[Sequence[str]], list[int]], texts: list[str]) -> list[int]:
    libraries = [version(name) for name in ("transformers", "vaderSentiment")]
    with open_memo("peers") as memo:
        entry = memo.entry(peer.__name__, hash_path(Path(__file__)), libraries, texts)
        if not entry.is_dir():
            with filling(entry) as folder:
                write_json(folder / "answers.json", peer(texts))
        return json.loads((entry / "answers.json").read_bytes())


def beside_peers(name: str, test: list[Review]) -> Scores:
    reviews = first(polar(test), ROWS // len(by_domain(test)))
    texts = [detokenised(review.text) for review in reviews]
    peers = {peer.__name__: measure(reviews, _remembered(peer, texts)) for peer in (vader, distilbert)}
    return compare(models(name if name in KINDS else ALL), reviews) | peers


def main() -> None:
    tests = {**kind_tests(), "dsc24": parts("dsc24").test, **language_tests()}
    write_json(PEER_SCORES, {name: beside_peers(name, test) for name, test in tests.items()})


if __name__ == "__main__":
    main()
