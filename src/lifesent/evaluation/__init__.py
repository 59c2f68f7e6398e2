"""Scores and intervals, which researchers' and analysts' code both use."""
