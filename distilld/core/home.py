"""Where everything lives. `DSH_HOME` moves all of it."""

import os
from pathlib import Path


def usual_home() -> Path:
    return Path.home() / ".dsh"


def desktop_home() -> Path:
    """The desktop app keeps a home of its own."""
    import platformdirs

    return platformdirs.user_config_path("dsh-desktop", appauthor=False, roaming=True) / "harness"


def default_home() -> Path:
    """The home that distilld already serves, or else the one that DSH uses."""
    usual = usual_home()
    if (usual / "distilld").is_dir():
        return usual
    desktop = desktop_home()
    if (desktop / "distilld").is_dir() or (desktop.is_dir() and not usual.is_dir()):
        return desktop
    return usual


class Home:
    def __init__(self, dsh: Path | str | None = None) -> None:
        chosen = dsh or os.environ.get("DSH_HOME", "").strip() or default_home()
        self.dsh = Path(chosen).expanduser().resolve()
        self.sessions = self.dsh / "sessions"
        self.state = self.dsh / "distilld"
        self.config = self.state / "config.toml"
        self.journal = self.state / "journal.sqlite"
        self.catalog = self.state / "search.sqlite"
        self.session_index = self.state / "sessions.sqlite"
        self.withheld = self.state / "withheld"
        self.relay = self.state / "relay"
        self.events = self.state / "events.jsonl"
        self.bridge = self.state / "bridge.mjs"
        self.drafts = self.state / "drafts"
        self.daemon_log = self.state / "daemon.log"
        # Windows has no signal for a process without a console, so this file asks the daemon to stop.
        self.stop_request = self.state / "stop"
        self.service_environment = self.state / "service.json"
        self.locks = self.state / "locks"
        self.daemon_lock = self.locks / "daemon"
        self.supervisor_lock = self.locks / "supervisor"
