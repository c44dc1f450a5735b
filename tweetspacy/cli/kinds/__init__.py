"""The kinds of model that `train` and `evaluate` take, a module each."""
