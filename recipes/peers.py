"""What VADER and Hugging Face's default sentiment pipeline call the rows that the model card reports."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lifesent.storage.atomic import write_json
from lifesent.storage.checksums import hash_path
from lifesent.storage.memo import filling, open_memo
from lifesent.text.encoders.hub import switch_off_telemetry
from lifesent.text.encoders.wording import detokenised
from recipes import BUILD
from recipes.reviews import kind_tests, language_tests, parts, peers_rows

ANSWERS = BUILD / "peers.json"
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


def main() -> None:
    answers = {}
    for name, reviews in {**kind_tests(), "dsc24": parts("dsc24").test, **language_tests()}.items():
        texts = [detokenised(review.text) for review in peers_rows(reviews)]
        answers[name] = {peer.__name__: _remembered(peer, texts) for peer in (vader, distilbert)}
    write_json(ANSWERS, answers)


if __name__ == "__main__":
    main()
