"""Earlier releases, to measure against."""

import shutil
import subprocess
from pathlib import Path

from lifesent.errors import LifesentError
from tools import ROOT

LATEST = "d618982"


def unpack_release(commit: str, folder: Path) -> None:
    """Put a release's `src` in a folder, from the repository's history."""
    archive = folder / "release.zip"
    if subprocess.run(["git", "archive", "--output", archive, commit, "src"], cwd=ROOT).returncode:
        raise LifesentError(f"This needs a clone that has commit {commit}. Try: git fetch --unshallow")
    shutil.unpack_archive(archive, folder)
