"""Reading a dvc.lock, and saying why it moved."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

_INPUTS = ("cmd", "deps", "params")


@contextmanager
def explaining_lock(lock: Path, experiment: str) -> Iterator[None]:
    """Afterwards, name the stages that gave other outputs for the same inputs."""
    before = locked_stages(lock)
    yield
    after = locked_stages(lock)
    moved = [
        name
        for name, stage in after.items()
        if name in before and stage != before[name] and all(stage.get(key) == before[name].get(key) for key in _INPUTS)
    ]
    if moved:
        print(
            f"dvc.lock moved: {', '.join(moved)} gave other bytes for the same inputs, as happens when another "
            f"processor rounds differently. To keep the committed results, `git restore` it and metrics/; "
            f"`./run check {experiment}` then tells whether the scores agree."
        )


def locked_stages(lock: Path) -> dict[str, Any]:
    return YAML(typ="safe").load(lock)["stages"] if lock.is_file() else {}
