"""Readers of review files. `reviews.open_reviews` is the way in."""
