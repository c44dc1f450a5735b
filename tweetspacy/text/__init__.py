"""Rules about plain text that every layer may use. They need neither spaCy nor the store."""
