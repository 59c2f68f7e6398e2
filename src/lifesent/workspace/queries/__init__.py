"""All that a report reads from a workspace. Nothing here writes, and every text that it gives is scrubbed."""
