"""Distilling."""

from distilld.app.sessions import SessionParts


class DistillParts(SessionParts):
    pass
