"""python -m scripts.stress [--short] [--seed N] [TRIAL...]"""

import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

import click

from scripts.stress import APART
from scripts.stress.trials import TRIALS, run


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TRIALS)))
@click.option("--short", is_flag=True, help="The form that the tests run.")
@click.option("--seed", default=0, help="For the deals, the moves, the moments and the generated requests.")
@click.option("--apart", is_flag=True, hidden=True)
def stress(names, short, seed, apart):
    """Run the trials named, or all of them."""
    failed = False
    for name in names or TRIALS:
        if name.startswith("spare-") and not apart:
            again = [
                sys.executable,
                "-m",
                __package__,
                "--apart",
                f"--seed={seed}",
                name,
                *(["--short"] if short else []),
            ]
            failed |= subprocess.call([*APART, *again]) != 0
            continue
        began = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="paycards-stress-") as folder:
            try:
                outcome = f"passed: {run(name, Path(folder), short, seed)}"
            except Exception:
                failed, outcome = True, f"FAILED\n{traceback.format_exc()}"
        click.echo(f"{name} ({time.monotonic() - began:.0f} s) {outcome}")
    sys.exit(failed)


if __name__ == "__main__":
    stress()
