"""Where everything lives. `DSH_HOME` moves all of it."""

import os
from pathlib import Path


class Home:
    def __init__(self, dsh: Path | str | None = None) -> None:
        self.dsh = Path(dsh or os.environ.get("DSH_HOME", "").strip() or "~/.dsh").expanduser().resolve()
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
        self.locks = self.state / "locks"
        self.daemon_lock = self.locks / "daemon"
