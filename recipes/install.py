"""Put the model that was trained on every kind into the package."""

import shutil

from lifesent.analysis.additions import PACKAGED
from lifesent.errors import LifesentError
from recipes import ALL, BUILD

MAX_BYTES = 6_000_000


def main() -> None:
    size = sum(file.stat().st_size for file in (BUILD / ALL).rglob("*") if file.is_file())
    if size >= MAX_BYTES:
        raise LifesentError(f"The model takes {size:,} bytes, and must stay under {MAX_BYTES:,}. Keep fewer features.")
    shutil.rmtree(PACKAGED, ignore_errors=True)
    shutil.copytree(BUILD / ALL, PACKAGED, ignore=shutil.ignore_patterns("linear"))
    shutil.copytree(BUILD / ALL / "linear", PACKAGED, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
