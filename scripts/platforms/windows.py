"""The server, job, backup and command tests on Windows Python under Wine, and then a whole show there."""

import subprocess

from scripts.platforms import wine
from scripts.platforms.whole_show import whole_show

TESTS = [
    *(f"tests/live/test_{name}.py" for name in ("damage", "once", "reader", "records")),
    *(f"tests/studio/test_{name}.py" for name in ("backup", "backup_file")),
    "tests/computer",
    "tests/spare",
    "tests/studio/test_second_folder.py",
    "tests/edit/test_video.py",
    "tests/shows/test_editing.py",
    "tests/live/test_commands.py",
]


def _passed(tests):
    status = wine.python("-m", "pytest", "-v", "-p", "no:cacheprovider", "-m", "not browser and not desktop", tests)
    # A process that is killed while it reads a socket sets Wine 8 spinning, so each set gets a Wine of its own.
    subprocess.run(["wineserver", "--wait"], env=wine.environment(), check=True)
    return status == 0


def run(folder):
    failed = [tests for tests in TESTS if not _passed(tests)]
    show = whole_show(["wine", wine.PYTHON / "python.exe", "-P", "-m", "cli"], folder, wine.environment())
    assert not failed, failed
    return f"{len(TESTS)} sets of tests; {show}"
