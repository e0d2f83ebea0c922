"""Folding a session's events into turns, decoding only the lines that matter."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from distilld.core.turn import Turn
from distilld.dsh import records
from distilld.dsh.calls import Calls
from distilld.dsh.records import integer, loads, part, string

MAX_HUMAN_MESSAGES = 100
MAX_CONTEXT_TURNS = 3

# From a session's secrets so far and a human's message, to its secrets now.
Confide = Callable[[tuple[str, ...], str], tuple[str, ...]]

WANTED = frozenset(
    b"turn/start turn/end user/message assistant/message tool/call tool/result request/context request/header "
    b"working-directory/change session/end-seed".split()
)


@dataclass
class Session:
    """What must be known to go on reading between two turns. It holds none of the conversation."""

    id: str
    cwd: str
    provider: str = ""
    model: str = ""
    # A fork's inherited turns end at a `seq` (formats 0 and 1) or after so many markers.
    seed_length: int = 0
    seed_markers: int = 0


@dataclass
class _OpenTurn:
    visited: set[str]
    id: str = ""
    human: list[str] = field(default_factory=list)
    last_reply: bytes = b""
    calls: Calls = field(default_factory=Calls)


def is_seed_marker(line: bytes) -> bool:
    return part(loads(line), "data").get("inherited") is True


class Fold:
    def __init__(self, session: Session, asks: Callable[[str], bool], confide: Confide) -> None:
        self.session = session
        self.malformed_lines = 0
        self._asks, self._confide = asks, confide
        self._secrets: tuple[str, ...] = ()
        self._open: _OpenTurn | None = None
        self._context: list[Turn] = []

    @property
    def at_rest(self) -> bool:
        """Nothing is held that a later turn needs. Secrets are never saved, so a restart reads them from the log."""
        return self._open is None and not self._context and not self._secrets

    @property
    def awaits_answer(self) -> bool:
        return bool(self._open and self._open.calls.open_questions)

    def lose_track(self) -> None:
        """Lines are missing, so what follows may belong to another turn."""
        self._open = None

    def feed(self, kind: bytes, line: bytes) -> Turn | None:
        if kind == b"assistant/message":
            if self._open and (line.endswith(b'"append"}') or b'"surfaceOp"' not in line):
                self._open.last_reply = line
                return None
        elif kind == b"tool/call":
            if self._open:
                self._open.calls.add(line)
            return None
        elif kind == b"request/header" and len(line) > 2000 and self.session.provider:
            # Mostly tool schemas, and `request/context` and the answer name the route too.
            return None
        event = loads(line)
        self.malformed_lines += not event
        if not event or event.get("surfaceOp", "append") != "append":
            return None
        data = part(event, "data")
        match kind:
            case b"turn/start":
                self._open = _OpenTurn({self.session.cwd})
            case b"turn/end":
                return self._end(event, data)
            case b"request/context" | b"request/header":
                self._route(part(data, "header", "config") or data)
            case b"working-directory/change":
                self.session.cwd = string(data.get("cwd")) or self.session.cwd
                if self._open:
                    self._open.visited.add(self.session.cwd)
            case b"session/end-seed" if data.get("inherited") is True:
                self.session.seed_markers = max(0, self.session.seed_markers - 1)
                self._open = None
            case b"user/message" if self._open:
                self._message(self._open, data)
            case b"assistant/message" if self._open:
                self._open.last_reply = line
            case b"tool/result" if self._open:
                self._result(self._open, data)
        return None

    def _route(self, source: records.Json) -> None:
        if provider := string(source.get("provider")):
            self.session.provider, self.session.model = provider, string(source.get("model"))

    def _message(self, turn: _OpenTurn, data: records.Json) -> None:
        if (text := records.human_text(data)) is not None:
            turn.id = turn.id or string(data.get("id"))
            if text:
                turn.human.append(text)
                self._secrets = self._confide(self._secrets, text)
                if len(turn.human) > MAX_HUMAN_MESSAGES:
                    del turn.human[MAX_HUMAN_MESSAGES // 2]

    def _result(self, turn: _OpenTurn, data: records.Json) -> None:
        call_id, text, failed = records.tool_result(data)
        if failed:
            turn.calls.fail(call_id, text.partition("\n")[0] or "failed")
        elif call_id in turn.calls.open_questions and (chosen := records.choices(text)):
            turn.human.append(chosen)
        turn.calls.open_questions.discard(call_id)

    def _end(self, event: records.Json, data: records.Json) -> Turn | None:
        opened, self._open = self._open, None
        if opened is None:
            return None
        session, number = self.session, integer(data.get("turn"))
        reply = part(loads(opened.last_reply), "data")
        message = part(reply, "message") or reply
        self._route(part(message, "source"))
        turn = Turn(
            id=opened.id or f"{session.id}#{number}",
            session=session.id,
            number=number,
            ended=integer(event.get("time")),
            reason=string(part(data, "reason").get("kind")),
            cwd=session.cwd,
            visited=opened.visited - {session.cwd},
            provider=session.provider,
            model=session.model,
            human=opened.human,
            answer=records.text_of(message.get("content")),
            tools=opened.calls,
            secrets=self._secrets,
        )
        if turn.reason == "completed" and turn.human:
            if self._asks(turn.answer):
                self._context = [*self._context, replace(turn)][-MAX_CONTEXT_TURNS:]
            else:
                turn.context, self._context = self._context, []
        inherited = session.seed_markers or integer(event.get("seq")) < session.seed_length
        return None if inherited else turn
