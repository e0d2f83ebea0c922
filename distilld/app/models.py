"""The ways to a model."""

from distilld.app.journal import JournalParts


class ModelParts(JournalParts):
    pass
