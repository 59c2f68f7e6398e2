"""Per-domain counts and ratios, frequent patterns and the knowledge base."""
