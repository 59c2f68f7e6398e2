"""Why dvc.lock moved, where nobody changed anything."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stages.params import read_yaml

_INPUTS = ("cmd", "deps", "params")


@contextmanager
def explaining_lock(lock: Path, experiment: str) -> Iterator[None]:
    """Afterwards, name the stages that gave other outputs for the same inputs."""
    before = read_yaml(lock)["stages"] if lock.is_file() else {}
    yield
    after = read_yaml(lock)["stages"] if before else {}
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
