"""Exports in a workspace: where they come from, which rows are one review, and adding and removing them."""
