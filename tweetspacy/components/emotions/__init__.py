"""Emotion scores from a lexicon, each traceable to the words that made it."""
