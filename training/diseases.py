"""The name of a disease is no entity. The entity sets, all older than COVID-19, cannot say so."""

import re
from dataclasses import replace

import numpy as np

from training.examples import Example
from tweetspacy.learning.encoder.heads import TOKEN_COLUMNS, TOKEN_WIDTH

_DISEASE = re.compile(
    r"(?i)#?(?:covid|corona|ncov|sars|2019.?ncov|ebola|zika|virus|pandemic|lockdown|quarantine)"
    r"(?:[\W_\dー]|virus|cov|outbreak|pandemic|updates?)*"
).fullmatch


def with_diseases(example: Example) -> Example:
    """The example with each disease's name labelled as outside any entity."""
    places = [at for at, word in enumerate(example.words) if _DISEASE(word)]
    if not places:
        return example
    tokens = np.zeros((len(example.words), TOKEN_WIDTH), np.float16)
    if example.tokens is not None:
        tokens[:] = example.tokens
    entities = TOKEN_COLUMNS["entities"]
    tokens[places, entities] = 0
    tokens[places, entities.start] = 1
    return replace(example, tokens=tokens)
