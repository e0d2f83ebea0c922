"""What the settings say about withholding, and which of them this process overrides."""

from distilld.config.layers import Config
from distilld.privacy.withheld import Choices

_KIND_OF_PERIOD = {"enabled": "off", "ignored_projects": "ignored"}


def overrides_in(config: Config) -> dict[str, str]:
    """The variable or flag behind each setting that does not come from the file."""
    return {name: source for name, source in config.sources.items() if source.startswith(("DISTILLD_", "--"))}


def choices_in(config: Config) -> Choices:
    settings = config.settings
    try:
        saved = config.path.stat().st_mtime_ns // 1_000_000
    except OSError:
        saved = 0
    overridden = frozenset(_KIND_OF_PERIOD[name] for name in overrides_in(config) if name in _KIND_OF_PERIOD)
    return Choices(settings.enabled, settings.ignored_projects, overridden, saved)
