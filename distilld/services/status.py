"""How things stand, for `status`, `doctor` and the page."""

import os
from collections import Counter
from typing import Any

from distilld.app import App
from distilld.core import files
from distilld.core.outcome import STATES
from distilld.dsh.routes import DEEPSEEK, NoRoute
from distilld.llm.routing import endpoint_for


def status(app: App) -> dict[str, Any]:
    journal, store, place = app.journal, app.store, app.place()
    running = files.is_locked(app.home.daemon_lock)
    states, reasons = Counter[str](), Counter[tuple[str, str]]()
    for row in journal.tally():
        interrupted = row["state"] == "queued" and row["source"] != "live"
        reason = "by a replay; if it was stopped, `distilld --replay` goes on" if interrupted else row["reason"]
        states[row["state"]] += row["turns"]
        reasons[row["state"], reason] += row["turns"]
    problems = log_problems(app) + store.problems(place.scopes())
    problems += [
        found for scope in store.every_scope() if scope not in place.scopes() for found in store.catalog.problems(scope)
    ]
    return {
        "daemon": {"running": running, **((running and journal.note("daemon")) or {})},
        "switched_off": app.settings.switched_off or None,
        "routes": routes(app),
        "turns": {state: states[state] for state in STATES},
        "reasons": [{"state": state, "reason": why, "turns": n} for (state, why), n in reasons.most_common() if why],
        "tokens": journal.spent_today() | {"budget": app.settings.daily_token_budget},
        "last_error": journal.note("last_error"),
        "old_logs": journal.note("old_logs") or 0,
        "project": place.private.project,
        "memories": {kind: sum(map(store.catalog.count, place.scopes(kind))) for kind in ("user", "project")},
        "problems": [*filter(None, [app.config.problem]), *problems],
    }


def log_problems(app: App) -> list[str]:
    return [f"{os.fsdecode(log)}: {why}" for log, why in app.journal.log_problems().items() if os.path.exists(log)]


def routes(app: App) -> list[dict[str, str]]:
    """Where the providers of recent sessions lead, as this process sees it."""
    recent = "SELECT provider, model FROM turns WHERE provider != '' ORDER BY ended DESC LIMIT 200"
    used = [tuple(row) for row in app.journal.db.run(f"SELECT DISTINCT * FROM ({recent})")]
    found = []
    for provider, model in used or [(name, "the session's model") for name in app.routes.providers() or [DEEPSEEK]]:
        try:
            endpoint = endpoint_for(app, provider, model)
        except NoRoute as error:
            route = {
                "provider": app.settings.provider or provider,
                "model": model,
                "base_url": "",
                "problem": str(error),
            }
        else:
            route = {"provider": "builtin", "model": "builtin", "base_url": "", "problem": ""}
            if endpoint:
                route |= {"provider": endpoint.provider, "model": endpoint.model, "base_url": endpoint.public_url}
        if route not in found:
            found.append(route)
    return found
