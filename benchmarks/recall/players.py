"""Two ways to play a session. Each method begins a new one, and returns the texts that distilld added to it."""

import shlex
import uuid

from distilld.dsh.step import Failure, Step
from testbed.requests import recalled_in

# It has no word to match, so the digest seldom holds what a later step is to bring.
NO_TASK = "OK."


class InProcess:
    """Calls recall directly, which is quick enough to tune with."""

    opening = NO_TASK

    def __init__(self, app, project):
        self._app, self._cwd = app, str(project)

    def first(self, prompt):
        return [self._app.recall.before(Step(self._cwd, prompt=prompt)).text]

    def later(self, prompt):
        return self._after_opening(prompt=prompt)

    def fail(self, command, output):
        return self._after_opening(failures=[Failure(command, output)])

    def read(self, path):
        return self._after_opening(paths=[path])

    def _after_opening(self, **happened):
        digest = self._app.recall.before(Step(self._cwd, prompt=self.opening))
        return [digest.text, self._app.recall.before(Step(self._cwd, messages=[digest.message], **happened)).text]


class ThroughDsh:
    """Reads the requests that the real DSH sends to its model."""

    opening = NO_TASK

    def __init__(self, machine, dsh):
        self._machine, self._dsh = machine, dsh

    def first(self, prompt):
        return self._play([prompt])

    def later(self, prompt):
        return self._play([self.opening, prompt])

    def fail(self, command, output):
        # The scenario's command is only quoted, never run.
        file = self._machine.write(self._machine.folder / "failure", output)
        script = f": {shlex.quote(command)}; cat {shlex.quote(str(file))} >&2; exit 1"
        return self._play([self.opening], ("bash", {"command": script, "description": "Run it"}))

    def read(self, path):
        return self._play([self.opening], ("read", {"file_path": path}))

    def _play(self, prompts, *steps):
        provider, session = self._machine.provider, str(uuid.uuid4())
        provider.agent_steps[:] = steps
        for prompt in prompts:
            self._dsh.run(prompt, session_id=session)
        added = recalled_in(provider.agent_requests[-1])
        provider.agent_requests.clear()
        return added
