"""A user's machine in a folder: a home, a DSH home and projects, with the installed `distilld` command."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from testbed.logs import Log

WINDOWS = sys.platform == "win32"
COMMAND = str(Path(sysconfig.get_path("scripts")) / ("distilld.exe" if WINDOWS else "distilld"))


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)
    return result


class Machine:
    def __init__(self, folder, provider):
        self.folder, self.provider = folder.resolve(), provider
        self.home = self.folder / "home"
        self.dsh = self.home / ".dsh"
        self.state = self.dsh / "distilld"
        self.project = self.new_project("shop")
        # Nothing else is inherited, so no real key, proxy or service manager can be reached.
        self.env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(self.home),
            "DSH_HOME": str(self.dsh),
            "DEEPSEEK_API_KEY": "key-for-loopback",
            "DEEPSEEK_BASE_URL": f"{provider.url}/v1",
        }
        if WINDOWS:
            self.env |= self._windows_variables()
        self._processes = []

    def _windows_variables(self):
        temporary = self.home / "AppData/Local/Temp"
        temporary.mkdir(parents=True)
        application_data = str(self.home / "AppData/Roaming")
        return {name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC", "PATHEXT")} | {
            "USERPROFILE": str(self.home),
            "APPDATA": application_data,
            "WIN_PD_OVERRIDE_APPDATA": application_data,
            "TEMP": str(temporary),
        }

    def new_project(self, name):
        (self.home / name / ".git").mkdir(parents=True)
        return self.home / name

    def log(self, cwd=None, session=None, **options):
        return Log(self.dsh / "sessions", cwd or self.project, session, **options)

    def write(self, path, content):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def configure(self, **settings):
        self.write(self.state / "config.toml", "".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items()))

    def run(self, *arguments, cwd=None, env=None, code=0, input="", command=(COMMAND,)):
        """Runs a command, and checks its exit code unless `code` is None."""
        result = subprocess.run(
            [*command, *map(str, arguments)],
            cwd=cwd or self.project,
            env=self.env | (env or {}),
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert code in (None, result.returncode), f"exit {result.returncode}: {result.stdout}{result.stderr}"
        return result

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def start(self, *arguments, env=None, command=(COMMAND,), **options):
        """Starts a command in the background. Its standard error is in the file `.output`."""
        output = self.folder / f"output-{len(self._processes)}"
        with open(output, "wb") as stderr:
            process = subprocess.Popen(
                [*command, *map(str, arguments)], cwd=self.project, env=self.env | (env or {}), stderr=stderr, **options
            )
        process.output = output
        self._processes.append(process)
        return process

    def daemon(self, *arguments, **options):
        process = self.start(*arguments, **options)
        wait_for(lambda: '"watching"' in process.output.read_text("utf-8") or process.poll() is not None)
        assert process.poll() is None, process.output.read_text("utf-8")
        return process

    def stop(self, process):
        if WINDOWS:
            (self.state / "stop").touch()
        else:
            process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 0, process.output.read_text("utf-8")

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def bodies(self, cwd=None):
        """What is remembered, by slug."""
        return {entry["slug"]: entry["body"] for entry in self.json("list", cwd=cwd)}

    def events(self, kind=None):
        path = self.state / "events.jsonl"
        events = map(json.loads, path.read_bytes().split(b"\n")[:-1]) if path.exists() else ()
        return [event for event in events if kind is None or event["type"] == f"memory/{kind}"]

    def turns(self, *arguments):
        return self.json("turns", "--limit", 100_000, *arguments)

    def settle(self, count):
        """Waits until `count` turns have an outcome, and returns all turns."""

        def settled():
            turns = self.turns()
            return sum(turn["state"] != "queued" for turn in turns) >= count and turns

        return wait_for(settled)

    def kept_bytes(self):
        """Everything on the machine but DSH's own logs."""
        kept = (path for path in self.folder.rglob("*") if path.is_file() and "sessions" not in path.parts)
        return b"\n".join(os.fsencode(path) + path.read_bytes() for path in kept)

    def harness(self, cwd=None, **options):
        """The real DSH, whose only peer is the provider on loopback."""
        from deepseek_harness import DeepSeekHarness

        return DeepSeekHarness(
            cwd=str(cwd or self.project),
            base_url=self.provider.url,
            api_key="key-for-loopback",
            env=self.dsh_env,
            **options,
        )

    @property
    def dsh_env(self):
        return self.env | {"DSH_TELEMETRY_DISABLED": "1", "DSH_PERMISSION_MODE": "danger-full-access"}
