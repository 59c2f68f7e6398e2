"""The figures of the packaged model's card, written from its scores."""

import re
from collections.abc import Iterable
from typing import Any

_SCORES = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro F1",
    "f1_negative": "F1 negative",
    "precision_negative": "Precision negative",
    "recall_negative": "Recall negative",
}


def fill_card(card: str, scores: dict[str, Any]) -> str:
    """The card with each `<!-- NAME -->` … `<!-- end -->` block written afresh."""
    blocks = {
        "training": _training(scores),
        "dsc24": _scores("Test set", {"dsc24": scores["dsc24"]}),
        "thresholds": _scores("`--threshold`", scores["dsc24_skewed"]),
        "files": _files(scores),
    }
    return re.sub(r"(?s)(<!-- (\w+) -->\n).*?(<!-- end -->)", lambda at: f"{at[1]}{blocks[at[2]]}\n{at[3]}", card)


def _training(scores: dict[str, Any]) -> str:
    reviews = scores["reviews"]
    rows = [
        (f"{size['features']:,}", f"{size['bytes'] / 1e6:.1f}", f"{size['accuracy']:.2f}") for size in scores["sizes"]
    ]
    return (
        f"It was trained on {reviews['train']:,} reviews, with {reviews['validation']:,} more held out for validation, "
        f"and keeps {scores['features']:,} features.\n\n{_table(('Features', 'MB', 'Validation accuracy'), rows)}"
    )


def _files(scores: dict[str, Any]) -> str:
    if not scores["files"]:
        return "The sample exports were not at hand when this model was built."
    rows = {f"`{name}`": row for name, row in scores["files"].items()}
    seen = ", ".join(f"{row['in_training']} in {name}" for name, row in rows.items() if row["in_training"]) or "none"
    table = _scores("File", {**rows, "All, without those in the training data": scores["files_unseen"]})
    return f"{table}\n\nReviews that also occur in the training or validation data: {seen}."


def _scores(title: str, named: dict[str, dict[str, Any]]) -> str:
    rows = []
    for name, row in named.items():
        negative = sum(row["confusion"]["negative"].values())
        cells = [f"{row[key]:.1f}" if negative or key == "accuracy" else "n/a" for key in _SCORES]
        rows.append((name, f"{row['reviews']:,}", f"{negative:,}", *cells))
    return _table((title, "Reviews", "Negative", *_SCORES.values()), rows)


def _table(titles: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, ("---", *["--:"] * (len(titles) - 1)), *rows))
