"""Scenarios and a baseline for searching past sessions."""
