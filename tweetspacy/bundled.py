"""Where the configs, the sample corpus and the trained models are."""

import json
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds configs/ and corpora/ inside the package. A checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent

CONFIGS = _ROOT / "configs"
SAMPLE = _ROOT / "corpora" / "sample.csv"
MODELS = _PACKAGE / "models"
NAMES = MODELS / "gazetteer" / "names.json"


@cache
def standard_names(table: str) -> dict[str, str]:
    """By code: names of `countries` or `languages`, `language_aliases`, or languages' `scripts`."""
    return json.loads(NAMES.read_bytes())[table]
