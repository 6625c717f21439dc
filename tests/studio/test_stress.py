"""The short form of each trial of `python -m scripts.stress`. Each trial makes its own assertions."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.stress import APART, TRIALS


def can_make_hosts():
    check = [*APART, "ip", "tuntap", "add", "trial", "mode", "tun"]
    return shutil.which(APART[0]) and subprocess.run(check, capture_output=True, check=False).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="The trials limit a running process's resources, as only Linux can")
@pytest.mark.parametrize("trial", TRIALS)
def test_trial(trial, pytestconfig):
    if trial.startswith("spare-") and not can_make_hosts():
        pytest.skip("The spare's trials need network namespaces, /dev/net/tun and iproute2")
    command = [sys.executable, "-m", "scripts.stress", "--short", "--seed", str(pytestconfig.getoption("seed")), trial]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert (run.returncode, " s) passed: " in run.stdout) == (0, True), run.stdout + run.stderr
