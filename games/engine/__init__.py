"""What every game shares: the log's meaning, the running order, undo and rulings."""
