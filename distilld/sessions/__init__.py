"""The index of past turns."""
