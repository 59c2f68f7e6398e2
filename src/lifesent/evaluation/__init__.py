"""Settings, runs, scores, intervals and transfer."""
