"""Session logs in DSH's formats, written as DSH writes them: one checksummed frame for each append."""

import json
import time
import uuid

import zstandard


def text_blocks(text):
    return [{"type": "text", "text": text}]


def frame(data):
    return zstandard.ZstdCompressor(write_checksum=True, write_content_size=False).compress(data)


def line(record):
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace") + b"\n"


class Log:
    def __init__(self, root, cwd, session=None, *, version=4, compressed=True, provider="deepseek-official", **header):
        self.session = session or f"session-{uuid.uuid4().hex[:8]}"
        self.version, self.compressed, self.provider = version, compressed, provider
        self.seq = self.turns = 0
        name = f"session{f'.v{version}' if version else ''}.jsonl{'.zstd' if compressed else ''}"
        self.path = root / "project" / self.session / name
        self.path.parent.mkdir(parents=True, exist_ok=True)
        record = {"type": "session", "version": version, "id": self.session, "createdAt": 1, "cwd": str(cwd)}
        self.write([record | {"delegationDepth": 0} | header])

    def encode(self, records):
        data = b"".join(map(line, records))
        return frame(data) if self.compressed else data

    def append(self, data):
        with open(self.path, "ab") as file:
            file.write(data)

    def write(self, records):
        self.append(self.encode(records))

    def event(self, kind, data, at=None, **extra):
        self.seq += 1
        return {"type": kind, "seq": self.seq - 1, "time": at or time.time_ns() // 10**6, "data": data, **extra}

    def message(self, text, kind="user", id=None, at=None, **source):
        source = {"kind": kind, **source}
        data = {"content": text_blocks(text), "source": source, "role": "user", "id": id or str(uuid.uuid4())}
        return self.event("user/message", data, at, surfaceOp="append")

    def reply(self, blocks, at=None):
        source = {"kind": "model", "provider": self.provider, "model": "deepseek-flash"}
        message = {"role": "assistant", "content": blocks, "source": source}
        return self.event("assistant/message", {"turn": self.turns, "message": message}, at, surfaceOp="append")

    def tool(self, name, arguments, output, failed=False, at=None):
        call_id, arguments = f"call-{self.seq}", json.dumps(arguments)
        result = {"toolCallId": call_id, "content": text_blocks(output), "isError": failed}
        message = result if self.version >= 4 else {"content": [{"type": "tool-result", **result}]}
        return [
            self.reply([{"type": "tool-call", "id": call_id, "name": name, "arguments": arguments}], at),
            self.event("tool/call", {"callId": call_id, "name": name, "arguments": arguments}, at),
            self.event("tool/result", {"message": message}, at, surfaceOp="append"),
        ]

    def records(self, human, answer="Done.", *, id=None, at=None, reason="completed", tools=(), injected=()):
        """One turn. `tools` holds (name, arguments, output[, failed]); `injected`, messages that no human wrote."""
        self.turns += 1
        return [
            self.event("turn/start", {"turn": self.turns}, at),
            *([self.message(human, id=id, at=at)] if human else []),
            *(self.message(text, "plugin:other", at=at) for text in injected),
            *(record for tool in tools for record in self.tool(*tool, at=at)),
            self.reply([{"type": "reasoning", "text": "PRIVATE REASONING"}, *text_blocks(answer)], at),
            self.event("turn/end", {"turn": self.turns, "reason": {"kind": reason}}, at),
        ]

    def turn(self, *arguments, **options):
        self.write(self.records(*arguments, **options))
        return self

    def _turn_with(self, event, *arguments, **options):
        start, *rest = self.records(*arguments, **options)
        self.write([start, event, *rest])
        return self

    def start_subagent(self, child, human, answer="It is started.", **options):
        return self._turn_with(self.event("subagent/catalog", {"childId": child}), human, answer, **options)

    def subagent_result(self, child, report, answer, **options):
        message = self.message(report, "subagent-settled", senderSessionId=child)
        return self._turn_with(message, "", answer, **options)

    def goal_round(self, objective, answer, goal="goal-1", **options):
        prompt = f"<goal_round>\nObjective: {json.dumps(objective)}\nRound: 1/100\n\nContinue working.\n</goal_round>"
        return self._turn_with(self.message(prompt, "goal", goalId=goal), "", answer, **options)

    def move_to(self, cwd):
        self.write([self.event("working-directory/change", {"cwd": str(cwd)})])
        return self
