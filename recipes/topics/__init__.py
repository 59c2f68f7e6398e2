"""The stages that make what the built-in teacher of topics knows."""

from pathlib import Path

from recipes import BUILD

TEXTS = Path("data/topics")
TAUGHT = BUILD / "topics/taught.npz"
"""The tuned encoder's vectors of the training text, which the table of words learns to match."""
BRIDGE = TAUGHT.with_name("bridge.npy")
SEED = 0
