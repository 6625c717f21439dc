"""The server, job, backup and command tests on Windows Python under Wine, and then a whole show there."""

from scripts.platforms import wine
from scripts.platforms.whole_show import whole_show

TESTS = [
    *(f"tests/live/test_{name}.py" for name in ("commands", "damage", "once", "reader", "records")),
    *(f"tests/studio/test_{name}.py" for name in ("backup", "backup_file")),
    "tests/computer",
    "tests/spare",
    "tests/studio/test_second_folder.py",
    "tests/edit/test_video.py",
    "tests/shows/test_editing.py",
]


def run(folder):
    status, summary = wine.python(
        "-m", "pytest", "-v", "-p", "no:cacheprovider", "-m", "not browser and not desktop", *TESTS
    )
    assert status == 0, summary
    return (
        f"{summary}; {whole_show(['wine', wine.PYTHON / 'python.exe', '-P', '-m', 'cli'], folder, wine.environment())}"
    )
