"""distilld's own event log."""
