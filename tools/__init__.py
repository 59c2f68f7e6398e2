"""What ./run does once the environment is set up."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EXPERIMENTS = ROOT / "experiments"


def experiment_names() -> list[str]:
    return sorted(path.stem for path in EXPERIMENTS.glob("*.yaml"))


def is_generated(name: str) -> bool:
    """An experiment gets its pipeline when it is first asked for, since each one slows every DVC command."""
    return (EXPERIMENTS / name).is_dir()


def has_been_run(name: str) -> bool:
    return (EXPERIMENTS / name / "dvc.lock").is_file()
