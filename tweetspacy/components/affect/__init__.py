"""The emotions that a tweet expresses, from a trained model."""
