"""The packaged model's scores as a small file for each model and test set, which `dvc metrics` shows as one row."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lifesent.research.results.evaluate import write_by_run
from lifesent.research.results.sheets import BY_RUN
from recipes import KIND_SCORES, PEER_SCORES, SCORES, THREE_CLASS_SCORES

BY_RUN_FOLDER = SCORES.with_name(BY_RUN)
_SHOWN = ("accuracy", "f1_negative", "macro_f1", "routing", "warning")


def by_run(project: Path) -> dict[str, dict[str, float]]:
    scores = json.loads((project / SCORES).read_bytes())
    for name, file in {"kinds": KIND_SCORES, "peers": PEER_SCORES, "three_classes": THREE_CLASS_SCORES}.items():
        scores[name] = json.loads((project / file).read_bytes())
    return {"-".join(keys).replace(" ", "_"): row for keys, row in _rows(scores)}


def _rows(scores: dict[str, Any], *keys: str) -> Iterator[tuple[tuple[str, ...], dict[str, float]]]:
    if row := {name: scores[name] for name in _SHOWN if name in scores}:
        yield keys, row
    for key, inner in scores.items():
        if isinstance(inner, dict):
            yield from _rows(inner, *keys, key)


if __name__ == "__main__":
    write_by_run(BY_RUN_FOLDER, by_run(Path()))
