"""Put the model that was trained on every kind into the package."""

import shutil

from lifesent.analysis.additions import PACKAGED
from lifesent.errors import LifesentError
from recipes import ALL, BUILD, PARTS, bytes_in

MAX_BYTES = 6_000_000


def main() -> None:
    if (size := bytes_in(BUILD / ALL)) >= MAX_BYTES:
        raise LifesentError(f"The model takes {size:,} bytes, and must stay under {MAX_BYTES:,}. Keep fewer features.")
    for part in PARTS:
        shutil.rmtree(PACKAGED / part, ignore_errors=True)
        shutil.copytree(BUILD / ALL / part, PACKAGED / part)


if __name__ == "__main__":
    main()
