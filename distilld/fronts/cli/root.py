"""Finding the command that the arguments name."""

import importlib
from itertools import takewhile
from typing import Any

import typer
from typer.core import TyperGroup

# The modules that have commands, in the order of `--help`.
_MODULES = ("memories", "sessions", "activity", "projects", "transfer", "setup", "config", "ui")


class RootGroup(TyperGroup):
    """Loads modules only until it has the command that is asked for. The daemon needs none of them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._unloaded = list(_MODULES)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        home, rest = _split_off_home(args)
        # A group's options cannot be followed by free arguments, so the flag stands for a command.
        if "--replay" in rest and not self._is_command(ctx, rest[0]):
            rest = ["replay", *(arg for arg in rest if arg != "--replay")]
        return super().parse_args(ctx, [*home, *rest])

    def _is_command(self, ctx: Any, arg: str) -> bool:
        return not arg.startswith("-") and self.get_command(ctx, arg) is not None

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        while self._unloaded and cmd_name not in self.commands:
            self._load_next()
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: Any) -> list[str]:
        while self._unloaded:
            self._load_next()
        return super().list_commands(ctx)

    def _load_next(self) -> None:
        module = importlib.import_module(f"{__package__}.{self._unloaded.pop(0)}")
        # Commands take these settings from the outermost group.
        outermost = typer.Typer(rich_markup_mode=self.rich_markup_mode, pretty_exceptions_enable=False)
        outermost.add_typer(module.commands)
        self.commands.update(typer.main.get_group(outermost).commands)


def _split_off_home(args: list[str]) -> tuple[list[str], list[str]]:
    """It may stand before or after the command."""
    for index, arg in enumerate(takewhile(lambda arg: arg != "--", args)):
        if arg == "--home" or arg.startswith("--home="):
            end = index + (1 if "=" in arg else 2)
            return args[index:end], args[:index] + args[end:]
    return [], args
