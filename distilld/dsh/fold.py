"""Folding a session's events into turns, decoding only the lines that matter."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from distilld.core.turn import Turn
from distilld.dsh import records
from distilld.dsh.calls import Calls
from distilld.dsh.cursor import Session
from distilld.dsh.records import Json, integer, loads, part, string
from distilld.privacy.redact import Redactor
from distilld.privacy.secret_answers import asks_for_a_secret

MAX_HUMAN_MESSAGES = 100
# A longer header is mostly tool schemas, and `request/context` and the answer name the route too.
_SHORT_HEADER_BYTES = 2000
_QUESTION = records.QUESTION_TOOL.encode()

WANTED = frozenset(
    b"turn/start turn/end user/message assistant/message tool/call tool/result request/context request/header "
    b"working-directory/change session/end-seed subagent/catalog goal/change".split()
)


@dataclass(slots=True)
class _OpenTurn:
    started: int
    visited: set[str]
    id: str = ""
    human: list[str] = field(default_factory=list)
    last_reply: bytes = b""
    calls: Calls = field(default_factory=Calls)
    open_questions: set[str] = field(default_factory=set)
    delegated: list[str] = field(default_factory=list)
    reports_on: str = ""
    goal: str = ""
    # Another process took it for dead and closed it, but it may yet go on to a real end.
    interrupted: bool = False


@dataclass(slots=True)
class Ended:
    turn: Turn
    # It is a fork's copy of a turn of its parent's.
    inherited: bool


def is_seed_marker(line: bytes) -> bool:
    return part(loads(line), "data").get("inherited") is True


class Fold:
    def __init__(self, session: Session, redactor: Redactor | None, pause: Callable[[], object]) -> None:
        self.session = session
        self.malformed_lines = 0
        self.pause = pause
        self._redactor = redactor
        self._secrets: tuple[str, ...] = ()
        self._open: _OpenTurn | None = None

    @property
    def at_rest(self) -> bool:
        """`session` is all that later turns need. Secrets are never saved, so a restart reads them from the log."""
        return self._open is None and not self._secrets

    @property
    def is_mid_turn(self) -> bool:
        return self._open is not None and not self._open.interrupted

    @property
    def awaits_answer(self) -> bool:
        return self._open is not None and bool(self._open.open_questions)

    def lose_track(self) -> None:
        """Lines are missing, so what follows may belong to another turn."""
        self._open = None

    def takes_undecoded(self, kind: bytes, line: bytes) -> bool:
        """Most lines are steps of a turn, which need only be held in case someone asks for them."""
        turn = self._open
        if kind == b"assistant/message":
            if turn and (line.endswith(b'"append"}\n') or b'"surfaceOp"' not in line):
                turn.last_reply = line
                return True
            return False
        if kind == b"tool/call" and turn and _QUESTION not in line:
            turn.calls.add(line)
            return True
        return kind == b"request/header" and len(line) > _SHORT_HEADER_BYTES and bool(self.session.provider)

    def feed(self, kind: bytes, line: bytes) -> Ended | None:
        """For a line that `takes_undecoded` would not take."""
        event = loads(line)
        if not event:
            self.malformed_lines += 1
            return None
        # Compaction writes earlier messages again.
        if event.get("surfaceOp", "append") != "append":
            return None
        data = part(event, "data")
        match kind:
            case b"turn/start":
                self._open = _OpenTurn(integer(event.get("time")), {self.session.cwd})
            case b"turn/end" if self._open:
                return self._end(self._open, event)
            case b"request/context" | b"request/header":
                self._note_route(part(data, "header", "config") or data)
            case b"working-directory/change":
                self._move_to(string(data.get("cwd")))
            case b"session/end-seed" if data.get("inherited") is True:
                self.session = replace(self.session, seed_markers=max(0, self.session.seed_markers - 1))
                self._open = None
            case _ if self._open:
                self._within_turn(self._open, kind, line, data)
        return None

    def _within_turn(self, turn: _OpenTurn, kind: bytes, line: bytes, data: Json) -> None:
        match kind:
            case b"user/message":
                self._message(turn, data)
            case b"assistant/message":
                turn.last_reply = line
            case b"tool/call":
                self._call(turn, line, data)
            case b"tool/result":
                self._result(turn, data)
            case b"subagent/catalog" | b"goal/change":
                turn.delegated += records.started_work(data)

    def _call(self, turn: _OpenTurn, line: bytes, data: Json) -> None:
        turn.calls.add(line)
        if data.get("name") == records.QUESTION_TOOL:
            turn.open_questions.add(string(data.get("callId")))
            self._note_question(records.tool_call(data).subject)

    def _note_route(self, source: Json) -> None:
        provider = string(source.get("provider"))
        model = string(source.get("model"))
        if provider and (provider, model) != (self.session.provider, self.session.model):
            self.session = replace(self.session, provider=provider, model=model)

    def _move_to(self, cwd: str) -> None:
        if cwd:
            self.session = replace(self.session, cwd=cwd)
        if self._open:
            self._open.visited.add(self.session.cwd)

    def _message(self, turn: _OpenTurn, data: Json) -> None:
        text = records.human_text(data)
        if text is None:
            turn.reports_on = turn.reports_on or records.reported_work(data)
            objective = records.objective(data)
            if objective:
                turn.goal = objective
                self._track_secrets(objective)
            return
        turn.id = turn.id or string(data.get("id"))
        self._hear(turn, text)

    def _hear(self, turn: _OpenTurn, text: str) -> None:
        if not text:
            return
        turn.human.append(text)
        self._track_secrets(text)
        if len(turn.human) > MAX_HUMAN_MESSAGES:
            del turn.human[MAX_HUMAN_MESSAGES // 2]

    def _note_question(self, question: str) -> None:
        if self._redactor and asks_for_a_secret(question):
            self.session = replace(self.session, awaits_secret=True)

    def _track_secrets(self, text: str) -> None:
        if self._redactor is None:
            return
        was_asked = self.session.awaits_secret
        self._secrets = self._redactor.track_secrets(self._secrets, text, self.pause, was_asked=was_asked)
        if was_asked:
            self.session = replace(self.session, awaits_secret=False)

    def _result(self, turn: _OpenTurn, data: Json) -> None:
        call_id, text, failed = records.tool_result(data)
        if failed:
            turn.calls.fail(call_id, text.partition("\n")[0] or "failed")
        elif call_id in turn.open_questions:
            self._hear(turn, records.choices(text))
        turn.open_questions.discard(call_id)

    def _end(self, opened: _OpenTurn, event: Json) -> Ended:
        data = part(event, "data")
        reason = string(part(data, "reason").get("kind"))
        number = integer(data.get("turn"))
        opened.interrupted = reason == "interrupted"
        self._open = opened if opened.interrupted else None
        reply = part(loads(opened.last_reply), "data")
        message = part(reply, "message") or reply
        self._note_route(part(message, "source"))
        session = self.session
        inherited = session.seed_markers > 0 or integer(event.get("seq")) < session.seed_length
        owner = session.parent if inherited else session.id
        turn = Turn(
            id=opened.id or f"{owner}#{number}",
            session=owner,
            number=number,
            started=opened.started,
            ended=integer(event.get("time")),
            reason=reason,
            cwd=session.cwd,
            visited=opened.visited - {session.cwd},
            session_cwd=session.first_cwd,
            provider=session.provider,
            model=session.model,
            human=list(opened.human),
            answer=records.text_of(message.get("content")),
            tools=opened.calls,
            secrets=self._secrets,
            delegated=opened.delegated,
            reports_on=opened.reports_on,
            goal=opened.goal,
        )
        self._note_question(turn.answer)
        return Ended(turn, inherited)
