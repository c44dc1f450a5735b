"""Whether a tweet is offensive."""
