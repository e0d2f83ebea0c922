"""Seeded sessions and stores of realistic shape."""

import itertools
import random
import string
import uuid

from distilld.core.entry import Entry
from distilld.store import markdown
from testbed.logs import Log, frame, line


class Workload:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        english = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(8000)]
        characters = [chr(chance.randint(0x4E00, 0x9FA5)) for _ in range(1500)]
        self._words = {False: english, True: ["".join(chance.choices(characters, k=2)) for _ in range(8000)]}
        # Word frequencies follow Zipf's law, less the commonest words, which search drops anyway.
        self._weights = list(itertools.accumulate(1 / (rank + 30) for rank in range(8000)))
        self._outputs = [self.text(chance.choice([200, 800, 3000, 12_000])).replace("e ", "e\n") for _ in range(300)]

    def words(self, count, chinese=False):
        return self.chance.choices(self._words[chinese], cum_weights=self._weights, k=count)

    def text(self, length, chinese=False):
        return ("" if chinese else " ").join(self.words(length // 2 if chinese else length // 4 + 2, chinese))[:length]

    def exchange(self, length=1000):
        """A prompt and its answer. A third are in Chinese, and one in five states a fact."""
        chinese = self.chance.random() < 1 / 3
        fact = f"FACT {' '.join(self.words(3, chinese))} = {self.text(100, chinese)}\n" * (self.chance.random() < 0.2)
        return fact + self.text(length * 3 // 10 - len(fact), chinese), self.text(length * 7 // 10 - 1, chinese) + "."

    def write_turn(self, log, steps):
        """As DSH logs it: a frame for each step, with bookkeeping events and the streamed chunks. Returns its bytes."""
        tools = [("bash", {"command": self.text(60)}, self.chance.choice(self._outputs)) for _ in range(steps)]
        chunks, size = [], 0
        for record in log.records(*self.exchange(), tools=tools, id=str(uuid.UUID(int=self.chance.getrandbits(128)))):
            if record["type"] == "assistant/message":
                record["data"]["stream"] = [{"type": "text-delta", "text": word} for word in self.words(40)]
                chunks += [line(log.event(kind, {"turn": log.turns})) for kind in ("step/start", "delivery-accepted")]
            chunks.append(line(record))
            if record["type"] in ("tool/result", "turn/end"):
                data = b"".join([*chunks, line(log.event("step/end", {"turn": log.turns}))])
                log.append(frame(data))
                chunks, size = [], size + len(data)
        return size

    def sessions(self, machine, turns, lengths=(2, 5, 10, 20, 40)):
        """Sessions of mixed length, `turns` turns in all. Returns the characters of their own text."""
        characters = 0
        while turns:
            log = machine.log()
            for _ in range(min(turns, self.chance.choice(lengths))):
                human, answer = self.exchange()
                log.turn(human, answer)
                turns, characters = turns - 1, characters + len(human) + len(answer)
        return characters

    def bulk(self, machine, size, session_size):
        """Logs that decompress to `size` bytes. Returns the last one."""
        while size > 0:
            log, limit = Log(machine.dsh / "sessions", machine.project), size - session_size
            while size > max(0, limit):
                size -= self.write_turn(log, self.chance.choice([0, 2, 5, 10, 25]))
        return log

    def store(self, scope, count):
        scope.folder.mkdir(parents=True, exist_ok=True)
        for number in range(count):
            chinese, said = number % 3 == 0, 1_750_000_000_000 + self.chance.randrange(10**10)
            category = self.chance.choices(["fact", "decision", "lesson", "preference"], [50, 25, 22, 3])[0]
            title, body = " ".join(self.words(3, chinese)), self.text(80 if chinese else 200, chinese)
            entry = Entry(scope, f"{'-'.join(self.words(2))}-{number}", title, body, category, False, said, said, said)
            entry.keywords = (*self.words(28, chinese), *self.words(9, not chinese))
            entry.turns = (str(uuid.uuid4()),)
            entry.file.write_text(markdown.render(entry), "utf-8")
