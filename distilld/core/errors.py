"""Errors whose message is written for the user."""


class Refused(Exception):
    """distilld will not do this; the message says why and what to do."""


class NotFound(Refused):
    """No such memory, version or project."""


class Conflict(Refused):
    """The entry changed after it was read."""


class NewerFormat(Refused):
    """A later release wrote this, so it is left untouched."""

    def __init__(self, what: object, version: object) -> None:
        super().__init__(f"{what} has format {version}, which is newer than this release reads; upgrade distilld")
