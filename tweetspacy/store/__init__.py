"""The SQLite file that holds a corpus and everything found in it."""

from tweetspacy.store.database import Store, open_store
from tweetspacy.store.filters import Filter

__all__ = ["Filter", "Store", "open_store"]
