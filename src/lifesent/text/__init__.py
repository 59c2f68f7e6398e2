"""Sentences, tokens, vocabularies and word vectors."""
