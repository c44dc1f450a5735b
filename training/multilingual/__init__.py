"""Trains the encoders for Spanish, Portuguese, French, Italian, German and Arabic."""
