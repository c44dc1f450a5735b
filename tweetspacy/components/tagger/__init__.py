"""The part-of-speech tagger: one chain and one decoder, with two estimators."""
