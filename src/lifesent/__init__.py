"""Lifelong review sentiment."""
