"""Build a pipeline from a config."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from tweetspacy.bundled import CONFIGS


def load(config: str | Path = "default", overrides: Mapping[str, Any] | None = None) -> Language:
    """The pipeline of a bundled config's name or of a path, with dotted-key overrides."""
    path = CONFIGS / f"{config}.cfg"
    found = spacy.util.load_config(path if path.is_file() else config, overrides=dict(overrides or {}))
    return spacy.util.load_model_from_config(found, auto_fill=True)
