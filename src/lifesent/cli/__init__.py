"""The `lifesent` command: one file a verb, and what the verbs share in `parts`."""
