"""A DSH without sessions, started only to make model calls when none is running."""

import asyncio
import os
import shutil
import sysconfig
import time
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from pathlib import Path
from typing import IO

from distilld.core import files, system
from distilld.core.errors import Refused
from distilld.core.text import one_line
from distilld.dsh.mailbox import Mailbox

_START_SECONDS = 30
# How long a DSH that is up is given to register its providers.
_SETTLE_SECONDS = 4
_STOP_SECONDS = 3


def _find_dsh() -> str | None:
    """By a full path: Windows looks in the current directory first, where a project could keep a `dsh` of its own."""
    folders = [*os.get_exec_path(), sysconfig.get_path("scripts")]
    names = ("dsh.exe", "dsh.cmd") if system.WINDOWS else ("dsh",)
    candidates = (os.path.join(folder, name) for folder in folders if os.path.isabs(folder) for name in names)
    return next(filter(shutil.which, candidates), None)


class Headless:
    def __init__(self, dsh_home: Path, mailbox: Mailbox) -> None:
        self._home = dsh_home
        self._mailbox = mailbox
        self._program = _find_dsh()
        self._processes: list[Process] = []
        self._problems: dict[str, str] = {}
        self._starting = asyncio.Lock()

    def problem(self, provider: str) -> str:
        """Why no DSH can be started for this provider, or nothing if one may be."""
        if not self._program:
            return "no `dsh` command was found"
        return self._problems.get(provider, "")

    async def start(self, provider: str) -> None:
        """Returns when a DSH offers the provider, or when `problem` says why not."""
        async with self._starting:
            running = await asyncio.to_thread(self._mailbox.offering, provider)
            if running or self.problem(provider):
                return
            profile = self._home / "profiles" / f"distilld-{os.urandom(4).hex()}"
            try:
                async with asyncio.timeout(_START_SECONDS):
                    await self._boot(profile, provider)
            except TimeoutError:
                self._problems[provider] = f"it did not start in {_START_SECONDS} s"
            except (Refused, OSError) as error:
                self._problems[provider] = f"it could not be started ({error})"
            finally:
                # DSH has read it by now.
                await asyncio.to_thread(shutil.rmtree, profile, ignore_errors=True)

    async def close(self) -> None:
        for process in self._processes:
            assert process.stdin
            process.stdin.close()
            try:
                await asyncio.wait_for(process.wait(), _STOP_SECONDS)
            except TimeoutError:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()

    async def _boot(self, profile: Path, provider: str) -> None:
        await asyncio.to_thread(files.private_dir, self._mailbox.folder)
        asked = await self._run("--version", stdout=PIPE, stderr=DEVNULL)
        version = (await asked.communicate())[0].decode(errors="replace").strip()
        overlay = await asyncio.to_thread(self._prepare, profile, version, provider)
        others = set(self._mailbox.running())
        log = profile / "errors.log"
        with open(log, "wb") as errors:
            process = await self._run("--profile", profile.name, "--patch", str(overlay), stdout=DEVNULL, stderr=errors)
        while set(self._mailbox.running()) <= others:
            if process.returncode is not None:
                raise Refused(one_line(log.read_text("utf-8", "replace"), 200))
            await asyncio.sleep(0.03)
        deadline = time.monotonic() + _SETTLE_SECONDS
        while not self._mailbox.offering(provider):
            if time.monotonic() > deadline:
                raise Refused(f"without your plugins it lacks {provider}")
            await asyncio.sleep(0.03)

    def _prepare(self, folder: Path, version: str, provider: str) -> Path:
        from distilld.dsh import profile

        return profile.write(folder, version, provider, self._mailbox.folder)

    async def _run(self, *arguments: str, stdout: int, stderr: int | IO[bytes]) -> Process:
        assert self._program
        process = await asyncio.create_subprocess_exec(
            self._program,
            *arguments,
            stdin=PIPE,
            stdout=stdout,
            stderr=stderr,
            # DSH reads `.env` where it starts, and a project's must not choose an endpoint.
            cwd=self._home,
            env=os.environ | {"DSH_HOME": str(self._home), "DSH_TELEMETRY_DISABLED": "1"},
            creationflags=system.NO_WINDOW,
        )
        self._processes.append(process)
        return process
