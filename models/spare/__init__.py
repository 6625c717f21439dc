"""What a hot spare holds, and how it is copied."""
