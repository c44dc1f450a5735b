"""Key phrases and noun chunks."""
