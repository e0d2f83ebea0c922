"""All that knows DeepSeek Harness. Its JSON never leaves this package."""
