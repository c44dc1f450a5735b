"""The options `--pseudonymize` and `--key`, for every command that writes people's names."""

import os
from typing import TYPE_CHECKING, Annotated

from tweetspacy.cli.options import in_panel, option_group
from tweetspacy.errors import InputError

if TYPE_CHECKING:
    from tweetspacy.text.pseudonyms import Pseudonyms

KEY_VARIABLE = "TWEETSPACY_KEY"
_option = in_panel("Privacy")


def _pseudonyms(
    pseudonymize: Annotated[
        bool, _option("--pseudonymize", help=f"Use pseudonyms, with the secret in {KEY_VARIABLE}.")
    ] = False,
    key: Annotated[str | None, _option(help="Use pseudonyms, with this secret.")] = None,
) -> "Pseudonyms | None":
    if key is None and not pseudonymize:
        return None
    from tweetspacy.text.pseudonyms import Pseudonyms

    secret = os.environ.get(KEY_VARIABLE) if key is None else key
    if not secret:
        raise InputError(f"--pseudonymize needs a secret: set {KEY_VARIABLE}, or give --key.")
    return Pseudonyms(os.fsencode(secret))


with_pseudonyms = option_group("pseudonyms", _pseudonyms)
"""Passes a command the argument `pseudonyms`: a `Pseudonyms`, or None for real names."""
