"""Factories."""


def make_tokenizer() -> None:
    raise NotImplementedError
