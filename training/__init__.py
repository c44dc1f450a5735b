"""The recipe for the shared encoders. It needs torch, and is not part of the installed package."""
