"""What users hold: a state, and the views of it."""
