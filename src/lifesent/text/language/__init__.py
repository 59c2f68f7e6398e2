"""Whether a text is in English."""
