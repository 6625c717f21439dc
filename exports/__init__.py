"""Files made from the records."""
