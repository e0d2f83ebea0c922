"""What `install` and `uninstall` change, as steps that can be shown or taken."""

import difflib
import os
import shlex
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from distilld.app import App
from distilld.config.layers import variable
from distilld.config.settings import BUILTIN, Settings
from distilld.core.errors import Refused
from distilld.dsh import patch
from distilld.dsh.routes import DEEPSEEK, NoRoute, Routes
from distilld.services.managers import Service, environment_in, service

# They decide where turns go and how, so the service must see what this shell sees.
_CARRIED = ("DEEPSEEK_BASE_URL", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE")


@dataclass
class Step:
    summary: str
    take: Callable[[], object]
    detail: str = ""


def service_environment(app: App) -> dict[str, str]:
    names = [*_CARRIED, *(variable(key) for key in Settings.model_fields if key != "api_key")]
    return {"DSH_HOME": str(app.home.dsh)} | {name: os.environ[name] for name in names if os.environ.get(name)}


def service_of(app: App) -> Service:
    return service(patch.python_command("distilld"), service_environment(app), app.home.state / "daemon.log")


def serves_this_home(app: App) -> bool:
    """A user has one service, which may have been installed for another `DSH_HOME`."""
    file = service([], {}, Path()).file
    return file.exists() and environment_in(file).get("DSH_HOME") == str(app.home.dsh)


def install_steps(app: App, *, with_service: bool) -> list[Step]:
    home, file = app.home, patch.patch_file(app.home.dsh)
    rows = patch.with_row(patch.read(file), patch.bridge_row(home.dsh, home.bridge), file)
    steps = [
        step for name, text in patch.bridge_sources().items() for step in _write(home.state / name, text, show=False)
    ]
    steps += _write(file, rows)
    if with_service:
        for name, value in service_environment(app).items():
            if app.redactor.has_secret(value):
                raise Refused(
                    f"{name} holds a credential, which must not go into a service file. Move it to "
                    f"{home.config if name.startswith('DISTILLD_') else home.dsh / '.env'}, or unset "
                    f"it, and install again"
                )
        unit = service_of(app)
        steps += [_run(command, may_fail=True) for command in unit.stop if unit.file.exists()]
        steps += [*_write(unit.file, unit.text), *map(_run, unit.start)]
    return steps


def uninstall_steps(app: App) -> list[Step]:
    file, unit = patch.patch_file(app.home.dsh), service_of(app)
    steps = list(_write(file, patch.without_row(patch.read(file), file))) if file.exists() else []
    leftovers = [app.home.bridge]
    if serves_this_home(app):
        steps += [_run(command, may_fail=True) for command in unit.stop]
        leftovers.append(unit.file)
    return steps + [Step(f"delete {path}", path.unlink) for path in leftovers if path.exists()]


def _write(path: Path, text: str, *, show: bool = True) -> Iterator[Step]:
    if (old := patch.read(path)) != text:
        # No context lines: the user's own rows may hold keys.
        diff = list(difflib.unified_diff(old.splitlines(), text.splitlines(), n=0, lineterm=""))[2:] if show else []
        detail = "\n".join(line for line in diff if not line.startswith("@@"))
        yield Step(f"write {path}", lambda: patch.write(path, text), detail)


def _run(command: list[str], *, may_fail: bool = False) -> Step:
    def take() -> None:
        try:
            subprocess.run(command, check=True, capture_output=True, text=True, timeout=120)
        except (OSError, subprocess.SubprocessError) as error:
            if not may_fail:
                raise Refused(
                    f"`{shlex.join(command)}` failed: {str(getattr(error, 'stderr', '') or error).strip()}. "
                    "The bridge is installed. Without a service manager, keep `distilld` running yourself"
                ) from None

    return Step(f"run {shlex.join(command)}", take)


def route_warnings(app: App, *, with_service: bool) -> Iterator[str]:
    """What would keep turns waiting."""
    for provider in _providers(app):
        if problem := _route_problem(app.routes, provider):
            yield f"turns will wait: {problem}"
    if with_service:
        yield from keys_the_service_lacks(app)


def keys_the_service_lacks(app: App) -> Iterator[str]:
    """Routes that work in this shell only."""
    if app.settings.base_url and app.config.sources.get("api_key") == variable("api_key"):
        yield (
            f"{variable('api_key')} is set only in this shell, so the service will not see it. "
            f'Store it with: distilld config api_key="${variable("api_key")}"'
        )
    in_service = Routes(app.home.dsh, service_environment(app))
    for provider in _providers(app):
        if not _route_problem(app.routes, provider) and (problem := _route_problem(in_service, provider)):
            yield (
                "the key is only in this shell's environment, so the service will not see it "
                f"and turns will wait: {problem}"
            )


def _providers(app: App) -> list[str]:
    """Those of DSH's providers that turns may go to."""
    settings = app.settings
    if settings.model == BUILTIN or settings.base_url:
        return []
    return [settings.provider] if settings.provider else [DEEPSEEK, *app.routes.providers()]


def _route_problem(routes: Routes, provider: str) -> str:
    try:
        routes.resolve(provider, "any")
    except NoRoute as error:
        return str(error)
    return ""
