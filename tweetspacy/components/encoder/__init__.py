"""What the components on the shared encoder have in common."""
