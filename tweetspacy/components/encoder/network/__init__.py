"""The encoder that sentiment, affect, offence, entities and sentences share."""
