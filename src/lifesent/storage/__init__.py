"""Atomic files, saved folders and memoised work."""
