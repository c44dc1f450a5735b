"""Write a slice of the store to a file for other tools."""

from tweetspacy.export.run import export

__all__ = ["export"]
