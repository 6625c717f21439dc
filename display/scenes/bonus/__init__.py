"""The Royal Flush round."""
