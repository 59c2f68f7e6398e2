"""What a run stores: how much, and that it is no more than its setting allows."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd

from lifesent.corpus.tables import CorpusFolder
from lifesent.errors import LifesentError
from lifesent.evaluation.scores import METRICS, score
from lifesent.research.results.leaks import find_leaks
from lifesent.research.results.sheets import Row
from lifesent.research.runs import FINAL_MODEL, KEPT_FILE, MODELS_FOLDER, UNNAMED_FILE


def storage_rows(name: str, folder: Path) -> Iterator[Row]:
    """One row, if the run has a final model."""
    if not (folder / KEPT_FILE).is_file():
        return
    kept = json.loads((folder / KEPT_FILE).read_text(encoding="utf-8"))
    model_bytes = sum(file.stat().st_size for file in (folder / MODELS_FOLDER / FINAL_MODEL).iterdir())
    unnamed = pd.read_parquet(folder / UNNAMED_FILE)
    by_domain = [score(own["label"].to_numpy(), own["predicted"].to_numpy()) for _, own in unnamed.groupby("domain")]
    yield {
        "run": name,
        "model_bytes": model_bytes,
        "reviews": kept["reviews"],
        "review_bytes": kept["bytes"],
        "total_bytes": model_bytes + kept["bytes"],
        "reads_domain": "yes" if unnamed["changed"].any() else "no",
        **pd.DataFrame(by_domain, columns=METRICS).mean().add_suffix("_without_domain"),
    }


def require_no_text(runs: Mapping[str, Path], corpus: CorpusFolder) -> None:
    """Stop if one of these runs has review text in its model. A run's models are alike, so the first is searched."""
    names = {model: name for name, folder in runs.items() for model in sorted((folder / MODELS_FOLDER).glob("*"))[:1]}
    reviews = (review for domain in corpus.domains for _, review in corpus.reviews(domain))
    for model, review in find_leaks(names, reviews):
        raise LifesentError(
            f"runs.{names[model]}: its model, {model}, holds text of row {review.row} of {review.domain!r}, and its "
            "setting allows only counts and weights. Keep no text in the model, or use setting: pooled. For a stated "
            "number of past reviews, use setting: replay and read Task.replayed."
        )
