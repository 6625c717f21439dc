"""Builds the project's own Python environment, with nothing but Python to start from.

Any Python from 3.6 can run this, so that it can find a better one or say which to get.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Every pinned library has a wheel for these, as check_wheels.py proves. The one to recommend is first.
VERSIONS = ("3.13", "3.14", "3.12", "3.11")
PROCESSORS = {"win": ("amd64",), "macosx": ("arm64", "x86_64", "universal2"), "linux": ("x86_64", "aarch64")}
_DESCRIBE = """import sys, sysconfig
print("%d.%d" % sys.version_info[:2] + "t" * bool(sysconfig.get_config_var("Py_GIL_DISABLED")))
print(sysconfig.get_platform() if sys.maxsize > 2**32 else "32-bit")
print(sys.implementation.name)"""
_GET = {
    "win32": "Get “Windows installer (64-bit)” for Python {0} from https://www.python.org/downloads/windows/. "
    "Take that one on an ARM computer too, and not the ARM64 one.",
    "darwin": "Get “macOS 64-bit universal2 installer” for Python {0} from https://www.python.org/downloads/macos/.",
    "linux": "Install python{0} with your system's package manager, or with “uv python install {0}”.",
}


def unsuitable(version, platform, implementation):
    """Why the pinned libraries cannot be installed in such a Python, or nothing if they can."""
    if implementation != "cpython":
        return f"is {implementation}"
    if version not in VERSIONS:
        return f"is version {version}"
    if platform.split("-")[-1] not in PROCESSORS.get(platform.split("-")[0], ()):
        return f"is built for {platform}"
    return ""


def _fault_of(command):
    try:
        said = subprocess.check_output([*command, "-c", _DESCRIBE], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return unsuitable(*said.decode().split())
    except (OSError, TypeError, subprocess.CalledProcessError):
        return "does not run"


def _others():
    for version in VERSIONS:
        if os.name == "nt":
            yield ["py", f"-{version}-64"]
        for folder in (None, f"/Library/Frameworks/Python.framework/Versions/{version}/bin", "/opt/homebrew/bin"):
            found = shutil.which(f"python{version}", path=folder)
            if found:
                yield [found]


def suitable_python():
    """This one, or else another that is installed."""
    fault = _fault_of([sys.executable])
    if not fault:
        return [sys.executable]
    for command in _others():
        if not _fault_of(command):
            return command
    needs = f"Pay Cards needs a 64-bit Python from {min(VERSIONS)} to {max(VERSIONS)}, and this one {fault}."
    sys.exit(f"{needs}\n{_GET.get(sys.platform, _GET['linux']).format(VERSIONS[0])}\nThen start Pay Cards again.")


def dependencies_digest():
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")) + bytes(ROOT)
    return hashlib.sha256(wanted).hexdigest()[:16]


def _make_environment():
    if subprocess.call([*suitable_python(), "-m", "venv", "--clear", str(FOLDER)]):
        debian = " On Debian or Ubuntu, Python needs the python3-venv package." if shutil.which("apt-get") else ""
        sys.exit(f"Set-up could not make the folder {FOLDER}. The lines above say why.{debian}")


def prepare(extras):
    """Installs once, and again only when the dependencies change, so a venue needs no internet."""
    stamp = FOLDER / f"ready-{extras}-{dependencies_digest()}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up. This needs the internet once, and takes a minute or two.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if _fault_of([str(PYTHON)]) or subprocess.call([*pip, "--version"], stdout=subprocess.DEVNULL):
        _make_environment()
    install = ["install", "--only-binary", ":all:", "--constraint", "constraints.txt", "--editable", f".[{extras}]"]
    if subprocess.call([*pip, *install], cwd=str(ROOT)):
        old_mac = " It also needs macOS 14 or later." if sys.platform == "darwin" else ""
        sys.exit(f"Set-up could not fetch the libraries. Check that this computer is on the internet.{old_mac}")
    stamp.touch()


def with_a_command(arguments):
    """With none, it is `run`."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")):
        return ["run", *arguments]
    return arguments


def become(*arguments):
    """Hands over to the environment's Python."""
    if os.name != "nt":
        os.execv(str(PYTHON), [str(PYTHON), *arguments])
    # Ctrl+C reaches the child by itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([str(PYTHON), *arguments]))
