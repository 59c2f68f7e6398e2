"""The record of what produced a folder of metrics."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from lifesent.corpus.splits import Part
from lifesent.research.build_layout import BuildLayout
from lifesent.research.runs import RUN_FILE
from lifesent.storage.atomic import write_json
from lifesent.storage.checksums import hash_path


def write_manifest(
    layout: BuildLayout, runs: Sequence[str], folds: Sequence[int], parameters: dict[str, Any], file: Path
) -> None:
    corpus = layout.prepared
    sizes: dict[str, Counter[str]] = {f"fold-{fold}": Counter() for fold in folds}
    for fold, counts in zip(folds, sizes.values(), strict=True):
        for part in get_args(Part):
            batches = (batch for name in corpus.domains for batch in corpus.part_batches(name, fold, part, ["row"]))
            counts[part] = sum(map(len, batches))
    manifest = {
        "parameters": parameters,
        "data_sha256": {domain: hash_path(corpus.file(domain)) for domain in corpus.domains},
        "split_sizes": sizes,
        "runs": {name: json.loads((layout.run(name) / RUN_FILE).read_text(encoding="utf-8")) for name in runs},
    }
    write_json(file, manifest)
