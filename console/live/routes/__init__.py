"""One Blueprint for each subject."""
