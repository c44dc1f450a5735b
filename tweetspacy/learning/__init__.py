"""What trainable components share: features, models, metrics and tasks."""
