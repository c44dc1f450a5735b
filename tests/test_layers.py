import re
from pathlib import Path

import pytest

import tweetspacy

LAYERS = {"cli", "corpus", "readers", "components", "store", "mining", "study", "export"}
LAYERS |= {"report", "networks", "topics"}
ALLOWED = {
    "corpus": LAYERS - {"cli"},
    "components": {"readers"},
    "study": {"store", "networks"},
    "networks": {"export"},
    "topics": {"mining"},
    "report": {"store", "study", "networks"},
    "export": {"store"},
}


@pytest.mark.parametrize("layer", sorted(LAYERS - {"cli"}))
def test_imports_point_one_way(layer):
    files = (Path(tweetspacy.__file__).parent / layer).rglob("*.py")
    source = "\n".join(path.read_text("utf-8") for path in files)
    imported = set(re.findall(r"^\s*(?:from|import) tweetspacy\.(\w+)", source, re.MULTILINE))
    assert imported & LAYERS <= {layer, *ALLOWED.get(layer, ())}
