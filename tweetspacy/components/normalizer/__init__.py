"""Lexical normalization: from `tmrw` and `sooo` to `tomorrow` and `so`."""
