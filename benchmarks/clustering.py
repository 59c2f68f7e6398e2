"""`lifesent report` beside BERTopic, as whole processes on the same reviews."""

import sys
import tempfile
from pathlib import Path

from benchmarks.common import CORES, Figures, ratio, run_command, run_lifesent, write_export

REVIEWS = 10_000
_BERTOPIC = f"""
import sys, pandas
from bertopic import BERTopic
from bertopic.backend import BaseEmbedder
from lifesent.text.encoders.frozen import STEPS_IN_ONE, open_encoder

texts = pandas.read_csv(sys.argv[1])["text"].fillna("").tolist()
vectors = open_encoder("sentence-transformers/all-MiniLM-L6-v2").encode(texts, threads={CORES}) / STEPS_IN_ONE
BERTopic(embedding_model=BaseEmbedder()).fit_transform(texts, vectors)
"""
"""Its default settings and encoder. The encoder is run as we run ours."""


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        export = write_export(Path(scratch, "export.csv"), range(REVIEWS))
        ours = run_lifesent("report", export, "-o", Path(scratch, "out.html"))
        peer = run_command([sys.executable, "-c", _BERTOPIC, export])
    return {"clustering": {"reviews": REVIEWS, "ours": ours, "bertopic": peer, "over_ours": ratio(peer, ours)}}
