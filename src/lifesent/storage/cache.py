"""Where downloads, memoised work and checkpoints are kept."""

import os
from pathlib import Path


def cache_root() -> Path:
    """LIFESENT_CACHE, which the stages set to the project's `.cache`, or else the user's cache folder."""
    if configured := os.environ.get("LIFESENT_CACHE"):
        return Path(configured)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lifesent"
