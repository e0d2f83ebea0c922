"""The index of past turns."""

from distilld.app.models import ModelParts


class SessionParts(ModelParts):
    pass
