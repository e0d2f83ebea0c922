"""Masking, and what is withheld."""
