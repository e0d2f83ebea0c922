"""The services for memories."""

from distilld.app.pipeline import PipelineParts


class MemoryServices(PipelineParts):
    pass
