"""The private folder through which running DSH processes take model calls. relay.mjs is the other end.

    DSH.json            the providers that this DSH offers; touched every 2 s while it lives
    DSH.CALL.request    written here, for that DSH alone
    DSH.CALL.taken      the request, renamed and emptied by DSH; removing it cancels the call
    DSH.CALL.reply      written by DSH, which removes it if nobody does
    gateway             there if the user last started DSH with DEEPSEEK_BASE_URL set

Files reach no other user, work alike on every system, and outlive a crash at either end.
"""

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from distilld.core import files
from distilld.dsh.records import integer, loads, part, string

SILENT_SECONDS = 8.0

# What DSH's codes stand for, where it does not pass the provider's status on.
_STATUS_OF_CODE = {
    "INVALID_REQUEST": 400,
    "AUTH": 403,
    "MISSING_CREDENTIAL": 401,
    "INVALID_CREDENTIAL": 401,
    "ACCOUNT_SIGN_IN_REQUIRED": 401,
    # Not 401, after which another DSH would be tried with the same sign-in.
    "ACCOUNT_TOKEN_INVALID": 402,
    "QUOTA": 402,
    "ACCOUNT_QUOTA": 402,
    "CONTEXT_WINDOW_EXCEEDED": 413,
    "RATE_LIMIT": 429,
    "SERVER": 500,
    "TRANSPORT": 500,
    "TIMEOUT": 408,
}


@dataclass(frozen=True)
class Question:
    provider: str
    model: str
    system: str
    user: str
    max_tokens: int
    # Used instead if DSH knows that the model cannot do without reasoning.
    max_tokens_with_reasoning: int


@dataclass(frozen=True)
class Answer:
    text: str
    cut_off: bool
    reasoned: bool
    tokens_read: int
    tokens_written: int
    tokens_cached: int


@dataclass(frozen=True)
class Failure:
    # An HTTP status with the same meaning, or 0.
    status: int
    message: str
    retry_after: float | None


class Call:
    def __init__(self, folder: Path, dsh: str) -> None:
        stem = f"{dsh}.{os.urandom(8).hex()}"
        self._draft = folder / f"{stem}.draft"
        self._request = folder / f"{stem}.request"
        self._taken = folder / f"{stem}.taken"
        self._reply = folder / f"{stem}.reply"

    def post(self, question: Question) -> None:
        with open(self._draft, "x", encoding="utf-8", opener=files.private_opener) as file:
            json.dump(asdict(question), file)
        files.replace(self._draft, self._request)

    def was_taken(self) -> bool:
        return not self._request.exists()

    def outcome(self) -> Answer | Failure | None:
        try:
            reply = loads(self._reply.read_bytes())
        except FileNotFoundError:
            return None
        reason = part(reply, "reason")
        failure = part(reason, "failure")
        # An empty answer is the turn's bad reply, as on a direct call, and no outage.
        if reason.get("kind") not in ("stop", "max-tokens") and failure.get("code") != "EMPTY_RESPONSE":
            return _failure(failure)
        usage = part(reply, "usage")
        cached = integer(usage.get("cacheReadTokens"))
        # DSH counts cached tokens apart from the rest.
        read = integer(usage.get("inputTokens")) + integer(usage.get("cacheWriteTokens")) + cached
        return Answer(
            text=string(reply.get("text")).strip(),
            cut_off=reason["kind"] == "max-tokens",
            reasoned=reply.get("reasoned") is True,
            tokens_read=read,
            tokens_written=integer(usage.get("outputTokens")),
            tokens_cached=cached,
        )

    def withdraw(self) -> None:
        """In the order in which they are made, so that none appears behind this."""
        for path in (self._draft, self._request, self._taken, self._reply):
            files.remove(path)


class Mailbox:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def running(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.json") if self.is_running(path.stem))

    def offering(self, provider: str) -> list[str]:
        """The running DSH processes that can call this provider."""
        return [dsh for dsh in self.running() if provider in self._providers_of(dsh)]

    def absence(self, provider: str) -> str:
        """Why no DSH can take a call for this provider now, or nothing if one can."""
        if self.offering(provider):
            return ""
        if self.running():
            return f"The running DSH lacks {provider}, so turns go out when one that has it next runs"
        return "DSH is not running with distilld's bridge, so turns go out when DSH next runs"

    def is_running(self, dsh: str) -> bool:
        try:
            return abs(time.time() - (self.folder / f"{dsh}.json").stat().st_mtime) < SILENT_SECONDS
        except OSError:
            return False

    def dsh_has_a_gateway(self) -> bool:
        return (self.folder / "gateway").exists()

    def new_call(self, dsh: str) -> Call:
        return Call(self.folder, dsh)

    def sweep(self) -> None:
        """Remove what a killed DSH left behind."""
        for path in self.folder.glob("*.*"):
            with suppress(OSError):
                is_old = abs(time.time() - path.stat().st_mtime) >= SILENT_SECONDS
                if is_old and not self.is_running(path.name.partition(".")[0]):
                    files.remove(path)

    def _providers_of(self, dsh: str) -> list[object]:
        try:
            providers = loads((self.folder / f"{dsh}.json").read_bytes()).get("providers")
        except OSError:
            return []
        return providers if isinstance(providers, list) else []


def _failure(failure: dict[str, object]) -> Failure:
    code = string(failure.get("code"))
    status = _STATUS_OF_CODE.get(code) or integer(failure.get("status"))
    retry_after = integer(failure.get("providerRetryAfterMs")) / 1000
    message = f"{code or 'no answer'}: {string(failure.get('message'))}"
    if code == "ACCOUNT_TOKEN_INVALID":
        message += ", so DSH has signed you out; sign in again in DSH"
    return Failure(status, message, retry_after or None)
