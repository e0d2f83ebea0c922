"""Sessions with the questions that each answers."""

from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path

import yaml


@dataclass
class Scenario:
    session: str
    moment: datetime
    turns: list[list[str]]
    questions: list[str]

    def write(self, machine, cwd):
        log = machine.log(cwd, self.session)
        for minute, (human, answer) in enumerate(self.turns):
            log.turn(human, answer, at=int(self.moment.timestamp() + 60 * minute) * 1000)


def load(language):
    sessions = yaml.safe_load(Path(__file__).with_name(f"{language}.yaml").read_text(encoding="utf-8"))
    return [
        Scenario(
            f"{language}-{session['day']}",
            datetime.combine(session["day"], time(10)),
            [turn.split(" >> ") for turn in session["turns"]],
            session["ask"],
        )
        for session in sessions
    ]
