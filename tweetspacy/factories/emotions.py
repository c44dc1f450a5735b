"""Factories."""


def make_emotions() -> None:
    raise NotImplementedError
