"""A symptom tagger for tweetspacy."""
