"""Plain data, errors, search terms, files and locks. It imports nothing else of distilld."""
