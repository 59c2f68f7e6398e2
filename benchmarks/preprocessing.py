"""The preprocess stage, with nothing memoised, beside a plain one-process NLTK loop."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from nltk.stem.snowball import EnglishStemmer

from benchmarks.common import CORES, Figures, amazon20, as_typed, best_seconds
from lifesent.compute.parallel import ComputeSettings
from lifesent.corpus.review import SourceReview
from lifesent.corpus.tables import write_source
from lifesent.research.build_layout import BuildLayout
from lifesent.research.jobs.preprocess import SplitSettings, preprocess
from lifesent.text.tokenizer import Tokenizer, english_splitters


def measure() -> Figures:
    # The plain loop does not undo HTML, so texts that may hold some are left out.
    reviews = [as_typed(review) for review in amazon20("train") if not set(review.text) & set("&<")]
    punkt, words = english_splitters()
    stem, plain_tokens = EnglishStemmer().stem, []

    def plain() -> None:
        for review in reviews:
            sentences = map(words.tokenize, punkt.tokenize(review.text))
            plain_tokens.append([[stem(token.lower()) for token in sentence] for sentence in sentences])

    with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ, LIFESENT_MEMO="off"):
        layout = BuildLayout(Path(scratch))
        write_source((SourceReview(one.domain, one.row, one.text, one.label) for one in reviews), layout.source)
        settings = (Tokenizer(normalise="stem"), SplitSettings(), ComputeSettings(workers=CORES))
        seconds = best_seconds(
            {"ours": lambda: preprocess(layout.source, layout.prepared, *settings), "plain": plain}, 1
        )
        ours = [review.sentences for domain in layout.prepared.domains for _, review in layout.prepared.reviews(domain)]
    if ours != plain_tokens:
        raise RuntimeError("The preprocess stage and the plain loop gave different tokens.")
    return {"preprocessing": {"over_plain_nltk": seconds["plain"] / seconds["ours"]}}
