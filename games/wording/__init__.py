"""The words and amounts that the audience, the host and the log get."""
