"""What `install` and `uninstall` change, as steps that can be shown or taken."""

import os
from collections.abc import Callable
from pathlib import Path

from distilld.config.layers import Config, variable
from distilld.config.settings import Settings
from distilld.core import system
from distilld.core.errors import Refused
from distilld.core.home import Home, default_home, desktop_home, usual_home
from distilld.dsh import patch
from distilld.services.managers import Service, serves, service_for
from distilld.services.steps import Step, delete_file, write_file

# They decide where turns go and how, so the service must see what this shell sees.
_PROXIES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY")
_CARRIED = ("DEEPSEEK_BASE_URL", "SSL_CERT_FILE", *_PROXIES, *map(str.lower, _PROXIES))


class Installer:
    def __init__(self, home: Home, config: Config, has_secret: Callable[[str], bool]) -> None:
        self._home = home
        self._config = config
        self._has_secret = has_secret
        self._patch_file = patch.patch_file(home.dsh)

    def install_steps(self, *, with_service: bool) -> list[Step]:
        steps = []
        for name, source in patch.bridge_sources().items():
            steps += write_file(self._home.state / name, source, show=False)
        row = patch.bridge_row(self._home.dsh, self._home.bridge)
        steps += write_file(self._patch_file, patch.with_row(patch.read(self._patch_file), row, self._patch_file))
        if with_service:
            steps += service_for(self._home).install(self._service_environment())
        return steps

    def uninstall_steps(self) -> list[Step]:
        steps = []
        if self._patch_file.exists():
            steps += write_file(self._patch_file, patch.without_row(patch.read(self._patch_file), self._patch_file))
        if service := self.installed_service():
            steps += service.uninstall()
        for name in patch.bridge_sources():
            steps += delete_file(self._home.state / name)
        return steps

    def installed_service(self) -> Service | None:
        service = service_for(self._home)
        return service if serves(service, self._home) else None

    def key_warning(self) -> str:
        """Any other key that only this shell has is used through DSH."""
        name = variable("api_key")
        if not self._config.settings.base_url or self._config.sources.get("api_key") != name:
            return ""
        fix = "store it with `distilld config api_key=…`"
        return f"{name} is set only in this shell, so the service will not see it; {fix}"

    def about_homes(self) -> list[str]:
        """With several homes in play, which command reaches which."""
        lines = self._how_to_name_this_home()
        for name, home in (("The desktop app", desktop_home()), ("The dsh command", usual_home())):
            if home.resolve() == self._home.dsh:
                continue
            there = system.shell_line(["distilld", "--home", str(home)])
            if Home(home).bridge.exists():
                lines.append(f"{name} has a home of its own, which is served too; for its memories, run: {there} list")
            elif _is_used(home):
                lines.append(f"{name} keeps its sessions in a home of its own; to serve that too, run: {there} install")
        return lines

    def _how_to_name_this_home(self) -> list[str]:
        if default_home().resolve() == self._home.dsh:
            return []
        option = system.shell_line(["--home", str(self._home.dsh)])
        return [f"Where DSH_HOME does not name this home, add {option} to each distilld command."]

    def _service_environment(self) -> dict[str, str]:
        names = [*_CARRIED, *(variable(key) for key in Settings.model_fields if key != "api_key")]
        carried = {name: os.environ[name] for name in names if os.environ.get(name)}
        for name, value in carried.items():
            if self._has_secret(value):
                place = self._home.config if name.startswith("DISTILLD_") else self._home.dsh / ".env"
                raise Refused(
                    f"{name} holds a credential, which must not go into a service file. "
                    f"Move it to {place}, or unset it, and install again"
                )
        return {"DSH_HOME": str(self._home.dsh)} | carried


def _is_used(dsh_home: Path) -> bool:
    return any((dsh_home / name).is_dir() for name in ("sessions", "profiles"))
