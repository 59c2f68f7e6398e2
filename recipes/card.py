"""The tables of the packaged model's card, for `tools.doc_tables`."""

import json
from collections.abc import Sequence
from statistics import mean
from typing import Any

from recipes import LABEL_SCORES, SCORES, THREE_CLASS_SCORES
from recipes.adapter import TRIALS
from tools import ROOT

Table = list[Sequence[object]]
_MODELS = {
    "vader": "VADER",
    "distilbert": "DistilBERT",
    "released": "`packaged-v1`",
    "released_unsure": "`packaged-v1`, `unsure` as neutral",
    "default_unsure": "Default, `unsure` as neutral",
    "default": "Default",
    "accurate": "`--accurate`",
    "encode_all": "`--encode-all`",
    "encoded": "Encoded by `--accurate`, %",
    "default_taught": "Default, 100 labels",
    "accurate_taught": "`--accurate`, 100 labels",
}
_THRESHOLD_SCORES = {
    "accuracy": "Accuracy",
    "f1_negative": "F1 negative",
    "precision_negative": "Precision negative",
    "recall_negative": "Recall negative",
}
_RULES = {"released": "`packaged-v1`'s rule", "warning": "Warned of", "routing": "Sent to the multilingual encoder"}


def card(name: str) -> Table:
    scores = json.loads((ROOT / SCORES).read_bytes())
    match name:
        case "size":
            sizes = (f"{scores[key] / 1e6:.1f}" for key in ("bytes", "adapter_bytes"))
            figures = (f"{scores['reviews']:,}", f"{scores['features']:,}", *sizes)
            return [("Training reviews", "Features", "MB, with the heads", "MB of adapters"), figures]
        case "shapes":
            return _shapes(json.loads((ROOT / TRIALS).read_bytes()))
        case "labels":
            return _label_gains(json.loads((ROOT / LABEL_SCORES).read_bytes()))
        case "semeval":
            return _comparison("Test set", {"SemEval": scores["semeval"]}, "macro_f1")
        case "kinds":
            return _with_mean(_comparison("Left out", scores["kinds"], "macro_f1"))
        case "languages":
            return _with_mean(
                _comparison("Language", scores["languages"], "macro_f1", hidden=["encode_all", "encoded"])
            )
        case "three_classes":
            kinds = json.loads((ROOT / THREE_CLASS_SCORES).read_bytes())
            return _with_mean(_comparison("Left out", kinds, "macro_f1"))
        case "dsc24":
            return _comparison("Test set", {"dsc24": scores["dsc24"]}, "accuracy")
        case "peers":
            sets = {**scores["kinds"], "dsc24": scores["dsc24"], **scores["languages"]}
            samples = {name: found["beside_peers"] for name, found in sets.items()}
            return _comparison("Reviews of", samples, "macro_f1", hidden=["encode_all", "encoded"])
        case "thresholds":
            rows = [(cut, *(f"{row[key]:.1f}" for key in _THRESHOLD_SCORES)) for cut, row in scores[name].items()]
            return [("`--threshold`", *_THRESHOLD_SCORES.values()), *rows]
    rates = scores["language_rates"][name].items()
    rows = [(text, f"{row['reviews']:,}", *(f"{row[rule]:.1f}" for rule in _RULES)) for text, row in rates]
    return [("Text", "Reviews", *_RULES.values()), *rows]


def _comparison(title: str, sets: dict[str, Any], metric: str, hidden: Sequence[str] = ()) -> Table:
    shown = [model for model in _MODELS if model not in hidden and any(model in found for found in sets.values())]
    table: Table = [(title, "Reviews", *(_MODELS[model] for model in shown))]
    for name, found in sets.items():
        figures = (_Figure(found[model] if model == "encoded" else found[model][metric]) for model in shown)
        table.append((name, f"{found['default']['reviews']:,}", *figures))
    return table


def _shapes(trials: dict[str, dict[str, float]]) -> Table:
    rows = [(shape, f"{row['log_loss']:.3f}", f"{row['macro_f1']:.1f}") for shape, row in trials.items()]
    return [("Shape", "Log loss", "Macro F1"), *rows]


def _label_gains(kinds: dict[str, dict[str, list[float]]]) -> Table:
    every = {way: [gain for draws in kinds.values() for gain in draws[way]] for way in ("random", "shortlist")}
    table: Table = [("Left out", "Random labels", "`--to-label`", "Its worst draw")]
    for kind, draws in (kinds | {"**All**": every}).items():
        gains = (mean(draws["random"]), mean(draws["shortlist"]), min(draws["shortlist"]))
        table.append((kind, *(f"{gain:+.1f}" for gain in gains)))
    return table


def _with_mean(table: Table) -> Table:
    columns: list[Any] = list(zip(*table[1:], strict=True))
    return [*table, ("**Mean**", "", *(f"**{mean(map(float, column)):.1f}**" for column in columns[2:]))]


class _Figure(float):
    """Figures are shown to one decimal, but averaged before rounding."""

    def __str__(self) -> str:
        return f"{self:.1f}"
