"""The public corpora: where they are published, and how each is read."""
