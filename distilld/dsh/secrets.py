"""The secrets that a person has told a session."""

from collections.abc import Iterable
from pathlib import Path

from distilld.dsh.logs import log_of_session
from distilld.dsh.reader import LogReader
from distilld.dsh.step import Step
from distilld.privacy.redact import Redactor


def secrets_of(step: Step, roots: Iterable[Path], redactor: Redactor) -> set[str]:
    """The log has those from before a restart, a fork or a compaction, and the prompts those of the open turn."""
    secrets = set(redactor.track_secrets((), f"{step.earlier_prompts}\n{step.prompt}"))
    log = log_of_session(roots, step.session)
    if log:
        for turn in LogReader(Path(log), redactor=redactor).read():
            secrets.update(turn.secrets)
    return secrets
