"""The manual, as pages that need no internet."""
