"""Lemmas from norms and parts of speech."""
