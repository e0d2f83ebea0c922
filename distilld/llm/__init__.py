"""Reaching a model: transports, dialects and the budget."""
