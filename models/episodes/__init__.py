"""Episode logs, who sat in them, and the results kept beside them."""
