"""Author profiles: statistical guesses at traits, from all that an author wrote."""
