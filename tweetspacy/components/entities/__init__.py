"""Named entities: a recognizer for tweets, and how any recognizer's entities are stored."""
