"""Real git repositories, made without the settings of whoever runs the tests."""

import os
import shutil
import stat
import subprocess


def git(directory, *arguments):
    settings = ("user.name=test", "user.email=test@example.invalid", "pull.rebase=false", "init.defaultBranch=main")
    options = [word for setting in settings for word in ("-c", setting)]
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", *options, *map(str, arguments)]
    return subprocess.run(command, cwd=directory, env=env, check=True, capture_output=True, encoding="utf-8").stdout


def commit(directory):
    git(directory, "add", "-A")
    git(directory, "commit", "--allow-empty", "-m", f"Work {os.urandom(4).hex()}")


def repository(directory, origin=None):
    """With a first commit of its own."""
    directory.mkdir(parents=True, exist_ok=True)
    git(directory, "init")
    commit(directory)
    if origin:
        git(directory, "remote", "add", "origin", origin)
    return directory


def clone(source, directory, origin=None):
    """`origin` is only written down, and never reached."""
    git(source, "clone", source, directory)
    if origin:
        git(directory, "remote", "set-url", "origin", origin)
    return directory


def delete(directory):
    """Git makes its objects read-only, which on Windows keeps them from being deleted."""
    for file in directory.rglob("*"):
        file.chmod(file.stat().st_mode | stat.S_IWRITE)
    shutil.rmtree(directory)
