"""The everyday model: a linear classifier that learns one domain at a time and keeps no text."""
