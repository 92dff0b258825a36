"""Text, JSON and pictures, to and from the model."""
