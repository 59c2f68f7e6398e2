"""The stages that build and measure what ships in the package. `pipeline` joins them."""

from pathlib import Path

# It sets the project's cache, as for any other stage.
import stages  # noqa: F401
from lifesent.storage.cache import cache_root

BUILD = Path("data/build/packaged")
SCORES = Path("metrics/packaged/scores.json")
THREE_CLASS_SCORES = SCORES.with_name("three-classes.json")
LABEL_SCORES = SCORES.with_name("labels.json")
VECTORS = cache_root() / "memo/checkpoints/vectors"
"""Where each review's vector is kept, for all the stages."""
ALL = "all"
"""In place of a kind that is left out: the model that ships."""
KINDS = ("apps", "businesses", "food", "clothing", "insurers", "games", "employers", "sentences")
