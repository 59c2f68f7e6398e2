"""The researcher's half: the stages' jobs, the protocol, the public corpora and an experiment's page."""
