"""python -m scripts.platforms.wine ARGUMENTS… is Windows Python under Wine, on this checkout.

It needs Wine 8 or later, MinGW's binutils and micromamba. The first call builds a Windows of its own in the user's
cache folder. The board needs a DISPLAY, or SDL_VIDEODRIVER=dummy.
"""

import os
import shutil
import subprocess
import sys
import venv

from platformdirs import user_cache_path

from scripts.environment import ROOT, dependencies_digest

HOME = user_cache_path("paycards", appauthor=False) / "wine"
PYTHON = HOME / "python"
PACKAGES = PYTHON / "Lib/site-packages"
VERSION = "3.12"
TOOLS = {"wine": "wine and wine64", "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64", "micromamba": "micromamba"}
FOR_TESTS = ("hypothesis", "playwright", "psutil", "pyinstaller", "pypdf", "pytest", "requests")
SITE = """\
import _signal, _socket, _winapi, ctypes, mimetypes
mimetypes.knownfiles.clear()  # Windows has no /etc/mime.types.
# Wine 8 has no CopyFile2, no keep-alive options, and no Ctrl+Break, for which Ctrl+C stands in.
del _winapi.CopyFile2
for name in ("TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPCNT"):
    vars(_socket).pop(name, None)
_signal.CTRL_BREAK_EVENT = _signal.CTRL_C_EVENT
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
"""


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def environment(with_python=True):
    wine = {
        **{name: value for name, value in os.environ.items() if not name.startswith("PYTHON")},
        "WINEPREFIX": str(HOME / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b;winedbg.exe=d",
    }
    python = {
        "WINEPATH": f"{on_windows(PYTHON)};{on_windows(PYTHON / 'Library/bin')}",
        "PYTHONPATH": on_windows(ROOT),
        "PYTHONPYCACHEPREFIX": on_windows(HOME / "compiled"),
    }
    return wine | python if with_python else wine


def _do(*command, **options):
    subprocess.run(command, env=environment(with_python=False), stdin=subprocess.DEVNULL, check=True, **options)


def _make_windows():
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir(parents=True)
    _do("micromamba", "create", "-qy", "-p", PYTHON, "--platform", "win-64", "-c", "conda-forge", f"python={VERSION}")
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # Wine would take it for Lib.
    (PYTHON / "DLLs/_wmi.pyd").unlink()  # Wine 8 cannot answer it.
    venv.create(HOME / "uv", with_pip=True)
    _do(HOME / "uv/bin/pip", "install", "--quiet", "uv")
    # Libraries written in Rust get their random numbers from a DLL that Wine 8 lacks.
    (HOME / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    _do("x86_64-w64-mingw32-as", "-o", "random.o", cwd=HOME)
    _do("wine", "winecfg", "-v", "win10")
    random = HOME / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
    if not random.exists():
        _do("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", random, "random.o", "random.def", cwd=HOME)
    # As some editors leave it on real computers.
    for ending in (".js", ".css", ".svg"):
        _do("wine", "reg", "add", f"HKCR\\{ending}", "/v", "Content Type", "/d", "text/plain", "/f")
    (HOME / "made").touch()


def _install_packages():
    wheels = ["--python-platform", "windows", "--python-version", VERSION, "--only-binary", ":all:"]
    wanted = ["--constraint", "constraints.txt", "--editable", ".[video]", *FOR_TESTS]
    _do(HOME / "uv/bin/uv", "pip", "install", "--quiet", "--target", PACKAGES, *wheels, *wanted, cwd=ROOT)


def prepare():
    if missing := [package for program, package in TOOLS.items() if not shutil.which(program)]:
        raise RuntimeError(f"Install {', '.join(missing)} first.")
    if not (HOME / "made").exists():
        _make_windows()
    stamp = HOME / "installed"
    if not stamp.exists() or stamp.read_text() != dependencies_digest():
        _install_packages()
        stamp.write_text(dependencies_digest())
    (PACKAGES / "sitecustomize.py").write_text(SITE)
    # Wine's services keep the output of whatever starts them, which must not be a pipe that is read to its end.
    _do("wine", "cmd", "/c", "exit", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def python(*arguments):
    """Prints what it prints, and returns its exit code."""
    prepare()
    # A terminal gives it a console, which Ctrl+C needs. It can write to a pipe, but not to a file.
    ours, theirs = os.openpty()
    command = ["wine", PYTHON / "python.exe", *arguments]
    pipes = {"stdin": theirs, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=environment(), encoding="utf-8", errors="replace", **pipes) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
    os.close(ours)
    os.close(theirs)
    return process.returncode


if __name__ == "__main__":
    sys.exit(python(*sys.argv[1:]))
