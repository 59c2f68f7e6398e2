"""What each run reads. DVC's train stages and the memo both take their idea of stale from here."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from lifesent.config import Config
from lifesent.knowledge.counting import count_folds
from lifesent.methods.contract import Method
from lifesent.methods.table import METHODS, create, method_class
from lifesent.research.build_layout import BuildLayout
from lifesent.research.runs import Run
from lifesent.storage.checksums import describe_code, hash_path, hash_value
from lifesent.text.vectors import WordVectors

RUNNER = "lifesent.research.jobs.train_run"


def models_used(name: str, settings: Config) -> list[Method[Any]]:
    """A method, its teacher, and that one's teacher, all unfitted."""
    model = method_class(name)(settings)
    teacher = getattr(settings, "teacher", None)
    if teacher is None:
        return [model]
    teacher_settings = create(teacher, getattr(settings, "teacher_settings", {})).settings
    return [model, *models_used(teacher, teacher_settings)]


def reads_only_reviews(name: str) -> bool:
    """Whether no run of this method can need the knowledge base or word vectors, not even through a teacher."""
    kind = method_class(name)
    return not (kind.uses_knowledge or kind.uses_vectors or "teacher" in kind.Settings.model_fields)


def code_used(models: Sequence[Method[Any]]) -> dict[str, Any]:
    """What `describe_code` gives for the runner of a run and the table entries of its models."""
    return describe_code([RUNNER, *(METHODS[model.method_name()] for model in models)])


def data_used(layout: BuildLayout, run: Run, models: Sequence[Method[Any]], fold: int) -> dict[str, Any]:
    """Checksums of what the fold's models read beside reviews. For a run on lone domains, one set for each."""
    if run.sees_one_domain:
        return {domain: _of_domain(layout, models, fold, domain) for domain in layout.prepared.domains}
    used = {}
    if any(model.uses_knowledge for model in models):
        used["knowledge"] = hash_path(layout.knowledge(fold) / "knowledge.json")
    if any(model.uses_vectors for model in models):
        used["vectors"] = hash_path(layout.vectors(fold).parent)
    return used


def _of_domain(layout: BuildLayout, models: Sequence[Method[Any]], fold: int, domain: str) -> dict[str, str]:
    used = {}
    if any(model.uses_knowledge for model in models):
        used["counts"] = hash_path(layout.counts(fold, domain))
    readers = [model for model in models if model.uses_vectors]
    if not readers:
        return used
    if layout.vectors(fold, domain).is_dir():
        used["vectors"] = hash_path(layout.vectors(fold, domain))
    elif all(getattr(model, "reads_only_training_words", False) for model in readers):
        used["vectors"] = _hash_own_vectors(layout, fold, domain, hash_path(layout.vectors(fold)))
    else:
        used["vectors"] = hash_path(layout.vectors(fold))
    return used


@cache
def _hash_own_vectors(layout: BuildLayout, fold: int, domain: str, all_sha256: str) -> str:
    """Pretrained vectors come as one table for the corpus, of which a lone domain reads only its own words."""
    vectors = _load_vectors(layout.vectors(fold), all_sha256)
    own = set(count_folds(layout.prepared, domain, [fold], min_count=1)[fold].words)
    rows = [row for row, word in enumerate(vectors.words) if word in own]
    values_sha256 = hashlib.sha256(vectors.values[rows].tobytes()).hexdigest()
    return hash_value([[vectors.words[row] for row in rows], values_sha256])


@cache
def _load_vectors(folder: Path, sha256: str) -> WordVectors:
    return WordVectors.load(folder)
