"""Episode reports and winnings statements."""
