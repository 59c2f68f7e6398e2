"""What the verbs are built from."""
