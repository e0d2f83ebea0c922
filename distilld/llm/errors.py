"""How a model call can fail, by what should then happen to the turn."""


class Unavailable(Exception):
    """The call cannot be made now, through no fault of the turn, which waits."""


class MaybeBilled(Unavailable):
    """The call was cut off, and the provider may have billed it all the same."""


class TooLong(Exception):
    """The request does not fit the model's context."""


class Rejected(Exception):
    """The provider refuses this text, and would again."""


class Transient(Exception):
    """A transport's attempt failed, and is worth `attempts` in all. The client's callers see `Unavailable`."""

    def __init__(self, reason: str, attempts: int = 1, after: float | None = None) -> None:
        super().__init__(reason)
        self.attempts = attempts
        # Seconds to wait first, if the provider says.
        self.after = after


class RateLimited(Transient):
    """The provider wants fewer calls at once."""


class Interrupted(Transient):
    """The model began to answer and stopped, so the attempt may be billed."""


class KeyRefused(Transient):
    """The provider does not accept the credential."""


class NotServed(Transient):
    """No chat completions are served at this URL, for this model."""
