"""What each run reads beside the corpus. DVC cannot give the stages of a `foreach` different dependencies."""

from collections.abc import Sequence
from typing import Any

from lifesent.config import Config, parse
from lifesent.methods.contract import Method
from lifesent.methods.table import method_class
from lifesent.pipeline.layout import Layout
from lifesent.storage.fingerprint import code_files, hash_path

_RUNNER = "lifesent.pipeline.training"


def methods_used(name: str, settings: Config) -> list[type[Method[Any]]]:
    """A method, its teacher, and that one's teacher."""
    teacher = getattr(settings, "teacher", None)
    if teacher is None:
        return [method_class(name)]
    teacher_settings = parse(method_class(teacher).Settings, getattr(settings, "teacher_settings", {}), teacher)
    return [method_class(name), *methods_used(teacher, teacher_settings)]


def modules_used(methods: Sequence[type[Method[Any]]]) -> list[str]:
    return [_RUNNER, *(method.__module__ for method in methods)]


def data_used(layout: Layout, methods: Sequence[type[Method[Any]]], fold: int) -> dict[str, str]:
    """Checksums of the fold's knowledge base and vectors, if these methods read them."""
    used = {}
    if any(method.uses_knowledge for method in methods):
        used["knowledge"] = hash_path(layout.knowledge(fold) / "knowledge.json")
    if any(method.uses_vectors for method in methods):
        used["vectors"] = hash_path(layout.vectors(fold).parent)
    return used


def trace(layout: Layout, name: str, settings: Config, folds: Sequence[int]) -> dict[str, Any]:
    """A description that changes exactly when the run's code, knowledge or vectors do."""
    methods = methods_used(name, settings)
    data = {f"fold-{fold}": data_used(layout, methods, fold) for fold in folds}
    return {"code": code_files(*modules_used(methods)), "data": data}
