"""The docs' tables of metrics/attention.json, which ./run attention writes."""

import json
from collections.abc import Sequence
from typing import Any

from tools import ROOT

RESULTS = ROOT / "metrics/attention.json"
_FILTERS = {"above_1": "1", "above_1_3": "1.3"}
_KINDS = {"all": "All sentences", "positive": "Positive ones", "negative": "Negative ones"}
_TITLES = {"chance": "Chance", "nblan": "nBLAN"} | {
    f"{part}_{name}": f"{title}, filter {ratio}"
    for part, title in (("lifelong", "Lifelong"), ("own", "BLAN's own"), ("final", "The two together"))
    for name, ratio in _FILTERS.items()
}


def figure2() -> list[Sequence[object]]:
    found = [_measured()["example"][name] for name in _FILTERS]
    table: list[Sequence[object]] = [("The paper expects", *(f"Filter {ratio}" for ratio in _FILTERS.values()))]
    for word, side in (("good", "positive"), ("heavy", "negative"), ("recommend", "positive")):
        table.append((f"“{word}” is its sentence's top {side} word", *(_on_top(one, word) for one in found)))
    for side in ("positive", "negative"):
        shares = (" / ".join(f"{share:.2f}" for share in one[f"{side}_sentences"].values()) for one in found)
        table.append((f"Little {side} weight on the first of the three sentences", *shares))
    return table


def top_words(*attentions: str) -> list[Sequence[object]]:
    found = _measured()["top_word"]
    rows = [(_TITLES[name], *(_interval(found[kind]["rates"][name]) for kind in _KINDS)) for name in attentions]
    return [("Attention", *(f"{title} ({found[kind]['sentences']:,})" for kind, title in _KINDS.items())), *rows]


def top_word_gaps() -> list[Sequence[object]]:
    found = _measured()["top_word"]
    table: list[Sequence[object]] = [("Attention", "Against", *_KINDS.values())]
    for pair in found["all"]["differences"]:
        gaps = (_interval(found[kind]["differences"][pair], "+") for kind in _KINDS)
        table.append((*(_TITLES[name] for name in pair.split("_less_")), *gaps))
    return table


def _measured() -> dict[str, Any]:
    return json.loads(RESULTS.read_text(encoding="utf-8"))


def _on_top(example: dict[str, Any], word: str) -> str:
    usual = example[word]["usual_top"]
    return f"for {example[word]['is_top']} of {example['targets']} targets" + f"; mostly “{usual}”" * (usual != word)


def _interval(figure: dict[str, float], sign: str = "") -> str:
    value, low, high = (format(figure[key], f"{sign}.1f") for key in ("value", "low", "high"))
    return f"{value} [{low}, {high}]"
