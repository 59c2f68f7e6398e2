"""From bytes to rows: a reader for each format."""
