"""Recall."""

from distilld.app.distill import DistillParts


class RecallParts(DistillParts):
    pass
