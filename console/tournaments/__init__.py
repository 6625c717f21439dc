"""Making and running tournaments."""
