"""The paycards command."""

import os
import pkgutil
import sys
from typing import Final

import click

from games.refusal import Refusal

COMMANDS: Final = {
    "run": "cli.serve:run",
    "serve": "cli.serve:serve",
    "spare": "cli.serve:spare",
    "open": "cli.serve:open_console",
    "display": "cli.display:display",
    "demo": "cli.demo:demo",
    "check": "cli.check:check",
    "odds": "cli.odds:odds",
    "import": "cli.imports:import_roster",
    "export": "cli.records:export",
    "verify": "cli.records:verify",
    "backup": "cli.backup:backup",
    "restore": "cli.backup:restore",
    "recover": "cli.backup:recover",
    "markers": "cli.markers:markers",
    "render": "cli.render:render",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None


@click.group(cls=_Commands)
@click.version_option(package_name="paycards")
def paycards() -> None:
    """Run a card game show: operator console, host view, audience board and records."""


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Names come in any script, and a Windows pipe would otherwise refuse most of them.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        paycards(prog_name="paycards")
    except Refusal as refusal:
        sys.exit(f"Error: {refusal.message}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}.")
    except Exception as error:
        if os.environ.get("PAYCARDS_DEBUG") == "1":
            raise
        cause = ": ".join([type(error).__name__, *str(error).strip().splitlines()[:1]])[:200]
        sys.exit(f"Error: Something unexpected went wrong ({cause}). “paycards verify” checks the records for damage.")
