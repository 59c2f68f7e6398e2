"""Whether things are getting worse, and why: pure functions of a few numbers for each review."""
