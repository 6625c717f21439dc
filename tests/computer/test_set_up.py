"""Getting started on the computers and browsers that people have."""

import mimetypes
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from console.app import create_app
from scripts import environment

ROOT = Path(__file__).parents[2]
# What the oldest browsers that the manual names do not have: Safari 16.0, Chrome 108 and Firefox 121.
TOO_NEW = {
    "css": r"color-mix\(|light-dark\(|oklch\(|[ ;{]mask(-image)?:|&[ :.]|@scope|\dr?lh\b|@media[^{]*[<>]",
    "js": r"\(\?<[=!]|\.groupBy\(|withResolvers|AbortSignal\.any|URL\.(canParse|parse)|Popover\(|checkVisibility",
}


@pytest.mark.parametrize(
    ("python", "fault"),
    [
        ("3.11 win-amd64 cpython", ""),
        ("3.14 macosx-10.15-universal2 cpython", ""),
        ("3.12 linux-aarch64 cpython", ""),
        ("3.15 win-amd64 cpython", "is version 3.15"),
        ("3.9 macosx-10.9-universal2 cpython", "is version 3.9"),
        ("3.14t linux-x86_64 cpython", "is version 3.14t"),
        ("3.13 win-arm64 cpython", "is built for win-arm64"),
        ("3.13 32-bit cpython", "is built for 32-bit"),
        ("3.11 linux-x86_64 pypy", "is pypy"),
    ],
)
def test_only_a_python_with_wheels_is_used(python, fault):
    assert environment.unsuitable(*python.split()) == fault


def test_set_up_takes_another_python_or_says_which_to_get(monkeypatch):
    good = sys.executable
    monkeypatch.setattr(sys, "executable", "no-such-python")
    monkeypatch.setattr(environment, "_others", lambda: [["nor-this-one"], [good]])
    assert environment.suitable_python() == [good]
    monkeypatch.setattr(environment, "_others", list)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match=r"Windows installer \(64-bit\)” for Python 3.13"):
        environment.suitable_python()


def test_scripts_are_served_as_scripts_whatever_the_registry_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    app = create_app(tmp_path)
    with app.test_client().get("/static/site.js") as answer:
        assert answer.mimetype == "text/javascript"
    app.extensions["services"].database.close()


@pytest.mark.parametrize("kind", TOO_NEW)
def test_the_pages_use_nothing_too_new_for_an_old_ipad(kind):
    files = [file for file in ROOT.glob(f"console/**/*.{kind}") if "vendor" not in file.parts]
    assert len(files) > 10
    found = [(file.name, re.search(TOO_NEW[kind], file.read_text(encoding="utf-8"))) for file in files]
    assert [(name, match[0]) for name, match in found if match] == []


def priority_of(work):
    if sys.platform == "win32":
        return getattr(psutil, {"moves": "ABOVE_", "pictures": "", "tasks": "BELOW_"}[work] + "NORMAL_PRIORITY_CLASS")
    return min(19, psutil.Process().nice() + {"moves": 0, "pictures": 7, "tasks": 12}[work])


def test_a_long_task_gives_way_to_the_show():
    script = "import psutil, jobs.priority; jobs.priority.set_priority('tasks'); print(int(psutil.Process().nice()))"
    assert int(subprocess.check_output([sys.executable, "-c", script])) == priority_of("tasks")


def test_moves_come_before_pages(server):
    server.get("/api/lineup")
    started = psutil.Process(server.process.pid)
    family = [started, *started.children(recursive=True)]  # On Windows, each may have a launcher before it.
    moving, reading = ([each for each in family if word in each.cmdline()][-1] for word in ("serve", "console.reader"))
    assert (moving.nice(), reading.nice()) == (priority_of("moves"), priority_of("pictures"))
