"""Runs distilld's commands, and ends or fails one just before its nth durable step.

Each command is a real process, forked from one that has done the imports.
"""

import errno
import json
import os
import subprocess
import sys
import threading


class Saboteur:
    def __init__(self):
        self._parent = subprocess.Popen([sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def run(self, machine, *arguments, fault="", step=0):
        """`fault` is "crash" or "full disk". If it comes to that step, standard error says SABOTAGED."""
        stdout, stderr = machine.folder / "stdout", machine.folder / "stderr"
        order = [arguments, machine.env, str(machine.project), str(stdout), str(stderr), fault, step]
        self._parent.stdin.write(json.dumps(order).encode() + b"\n")
        self._parent.stdin.flush()
        code = int(self._parent.stdout.readline())
        return subprocess.CompletedProcess(arguments, code, stdout.read_text("utf-8"), stderr.read_text("utf-8"))

    def close(self):
        self._parent.communicate()


def _sabotage(fault, steps_left):
    from distilld.core.database import Database

    lock = threading.Lock()

    def step():
        nonlocal steps_left
        with lock:
            steps_left -= 1
            if steps_left == 0:
                print("SABOTAGED", file=sys.stderr, flush=True)
                if fault == "crash":
                    os._exit(9)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def counted(function, counts=lambda *_: True):
        def wrapper(*arguments, **options):
            if counts(*arguments):
                step()
            return function(*arguments, **options)

        return wrapper

    os.fsync, os.replace, os.unlink = map(counted, (os.fsync, os.replace, os.unlink))
    Database.run = counted(Database.run, lambda _, sql, *rest: fault == "crash" and sql.startswith("BEGIN"))


def _become(arguments, environment, cwd, stdout, stderr, fault, step):
    from distilld.fronts.cli import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    for descriptor, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), descriptor)
    if fault:
        _sabotage(fault, step)
    sys.argv = ["distilld", *arguments]
    main()
    sys.exit()


def _serve():
    import importlib

    from distilld.llm.light_import import import_openai

    import_openai()
    for module in ("app", "fronts.cli", "llm.http", "pipeline.pipeline", "pipeline.replay"):
        importlib.import_module(f"distilld.{module}")
    importlib.import_module("rich.progress")
    for order in sys.stdin:
        child = os.fork()
        if child == 0:
            _become(*json.loads(order))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    _serve()
