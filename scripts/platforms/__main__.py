"""python -m scripts.platforms [RUN...]"""

import sys
import tempfile
import time
import traceback
from pathlib import Path
from pkgutil import resolve_name

import click

from scripts.platforms import RUNS


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(RUNS)))
def platforms(names):
    """Make the runs named, or all of them."""
    failed = False
    for name in names or RUNS:
        began = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="paycards-platforms-") as folder:
            try:
                outcome = f"passed: {resolve_name(f'scripts.platforms.{RUNS[name]}')(Path(folder))}"
            except Exception:
                failed, outcome = True, f"FAILED\n{traceback.format_exc()}"
        click.echo(f"{name} ({time.monotonic() - began:.0f} s) {outcome}")
    sys.exit(failed)


if __name__ == "__main__":
    platforms()
