"""Topics of short texts, from their words and the encoder's vectors. See docs/topics.md."""
