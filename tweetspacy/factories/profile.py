"""Factories."""


def make_profile() -> None:
    raise NotImplementedError
