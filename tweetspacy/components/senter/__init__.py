"""Sentence starts: a segmenter for tweets, and how any segmenter's starts are stored."""
