"""Write a slice of the store to a file for other tools."""

# The plugin registry imports this package, so its public names load on first use.
from typing import TYPE_CHECKING

from tweetspacy.lazy import lazy_names

if TYPE_CHECKING:
    from tweetspacy.export.formats import TOKENS, Exporter, Table
    from tweetspacy.export.run import export

__all__ = ["TOKENS", "Exporter", "Table", "export"]

_HOMES = {"TOKENS": "formats", "Exporter": "formats", "Table": "formats", "export": "run"}

__getattr__ = lazy_names(__name__, _HOMES)
