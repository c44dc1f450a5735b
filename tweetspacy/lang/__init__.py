"""Languages as data: a folder for each, with its config, token rules, stop words and lemmas."""

from pathlib import Path

FOLDERS = Path(__file__).parent
OTHER = "mul"
"""The language of the one pipeline that serves all those without a folder or a route."""
