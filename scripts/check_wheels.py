"""Checks that every pinned dependency has a wheel for each system and Python that the README names. Needs uv."""

import os
import subprocess
import sys
from itertools import product

from environment import ROOT, VERSIONS

SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)

# The oldest macOS that the README promises. uv only needs to know each Python's version, and not to download it.
os.environ |= {"MACOSX_DEPLOYMENT_TARGET": "14.0", "UV_PYTHON_DOWNLOADS": "never"}
missing = 0
for python, system in product(VERSIONS, SYSTEMS):
    wheels_only = ["--only-binary", ":all:", "--python-version", python, "--python-platform", system]
    command = [
        "uv",
        "pip",
        "compile",
        "pyproject.toml",
        "--all-extras",
        "--constraint",
        "constraints.txt",
        *wheels_only,
    ]
    resolved = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    print(python, system, resolved.stderr.strip() if resolved.returncode else "ok")
    missing += bool(resolved.returncode)
sys.exit(bool(missing))
