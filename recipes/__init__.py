"""The stages that build and measure what ships in the package. `pipeline` joins them."""

from pathlib import Path

# It sets the project's cache, as for any other stage.
import stages  # noqa: F401
from lifesent.analysis.additions import HEADS, LINEAR, NEUTRAL, NEUTRAL_HEADS
from lifesent.storage.cache import cache_root

BUILD = Path("data/build/packaged")
PARTS = (LINEAR, HEADS, NEUTRAL, NEUTRAL_HEADS)
"""The folders of a model that is built."""
SCORES = Path("metrics/packaged/scores.json")
"""Of the model that ships. The other files hold scores of the models that leave out a kind."""
KIND_SCORES, PEER_SCORES = SCORES.with_name("kinds.json"), SCORES.with_name("peers.json")
THREE_CLASS_SCORES, LABEL_SCORES = SCORES.with_name("three-classes.json"), SCORES.with_name("labels.json")
VECTORS = cache_root() / "memo/checkpoints/vectors"
"""Where each review's vector is kept, for all the stages."""
ALL = "all"
"""In place of a kind that is left out: the model that ships."""
KINDS = ("apps", "businesses", "food", "clothing", "insurers", "games", "employers", "sentences")


def bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
