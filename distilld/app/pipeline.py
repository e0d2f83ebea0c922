"""The daemon and the replay."""

from distilld.app.recall import RecallParts


class PipelineParts(RecallParts):
    pass
