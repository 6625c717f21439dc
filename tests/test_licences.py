"""The page of licences keeps up with what the product depends on."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "licences.md").read_text(encoding="utf-8")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def direct_dependencies():
    extras = [group for name, group in PROJECT["optional-dependencies"].items() if name != "test"]
    return {re.match(r"[\w.-]+", line)[0] for group in (PROJECT["dependencies"], *extras) for line in group}


def test_the_page_lists_exactly_the_direct_dependencies():
    tables = "\n".join(line for line in PAGE.splitlines() if line.startswith("|"))
    assert set(re.findall(r"`([\w.-]+)`", tables)) == direct_dependencies()


def test_every_direct_dependency_has_a_tested_version():
    pinned = set(re.findall(r"^([\w.-]+)==", (ROOT / "constraints.txt").read_text(), re.MULTILINE))
    assert direct_dependencies() <= pinned


def test_every_copied_library_is_listed_and_has_its_licence():
    folders = [folder for top in ("console", "show_configs", "tests") for folder in (ROOT / top).glob("**/vendor/*/")]
    assert len(folders) >= 4
    for folder in folders:
        assert f"`{folder.relative_to(ROOT).as_posix()}`" in PAGE
        assert (folder / "LICENSE").is_file()
