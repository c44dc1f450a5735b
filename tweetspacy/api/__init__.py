"""What Python users call on texts and Docs. `tweetspacy` itself has the names."""
