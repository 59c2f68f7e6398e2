"""The review, its splits, and corpora on disk."""
