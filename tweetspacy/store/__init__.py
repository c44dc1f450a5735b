"""The SQLite file that holds a corpus and everything found in it."""

from tweetspacy.store.database import Store, open_store
from tweetspacy.store.fields import catalogue
from tweetspacy.store.filters import Filter

__all__ = ["Filter", "Store", "catalogue", "open_store"]
