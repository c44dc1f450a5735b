"""The spaCy components. Each is built by a factory in `tweetspacy.factories`."""
