"""Whether a tweet is negative, neutral or positive."""
