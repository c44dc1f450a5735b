"""Factories."""


def make_normalizer() -> None:
    raise NotImplementedError
