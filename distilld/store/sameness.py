"""Moved to `repeats`."""

from distilld.store.repeats import identity, stands_alone

__all__ = ["identity", "stands_alone"]
