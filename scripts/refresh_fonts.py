"""Copies the Noto fonts, unmodified, from Debian's packages. Needs Debian 12, whose apt checks their signatures.

Each file must match its line in SHA256SUMS, which is also the list of what to copy.
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "show_configs" / "vendor" / "noto"
PACKAGES = ("fonts-noto-cjk=1:20220127+repack1-1", "fonts-noto-core=20201225-1")

with tempfile.TemporaryDirectory() as scratch:
    subprocess.run(["apt-get", "download", *PACKAGES], cwd=scratch, check=True)
    for package in list(Path(scratch).glob("*.deb")):
        subprocess.run(["dpkg-deb", "--extract", package, scratch], check=True)
    for line in (FOLDER / "SHA256SUMS").read_text().splitlines():
        expected, name = line.split()
        font = next(Path(scratch).rglob(name)).read_bytes()
        if hashlib.sha256(font).hexdigest() != expected:
            sys.exit(f"{name} does not match SHA256SUMS.")
        (FOLDER / name).write_bytes(font)
