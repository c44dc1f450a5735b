"""Factories."""


def make_tagger() -> None:
    raise NotImplementedError


def make_lemmatizer() -> None:
    raise NotImplementedError


def make_phrases() -> None:
    raise NotImplementedError
