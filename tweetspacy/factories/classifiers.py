"""Factories."""


def make_informative() -> None:
    raise NotImplementedError


def make_classifier() -> None:
    raise NotImplementedError
