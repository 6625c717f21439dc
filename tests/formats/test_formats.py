"""A data folder and a backup from each released format, with what that release said of them. None may be changed."""

import csv
import json
import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from models.database.upgrade import REVISIONS
from tests.servers import paycards

HERE = Path(__file__).parent


def within(then, now):
    """Whether all that was said then is still said. A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and within(value, now[key]) for key, value in then.items())
    if isinstance(then, list):
        return len(then) == len(now) and all(map(within, then, now))
    return then == now


def numbered(lines):
    """1.0.0 exported no number for an episode that its paperwork showed by its record id. Now it has that number."""
    return [re.sub(r"^(\d+),,", r"\1,\1,", line) for line in lines] if lines[0].startswith("episode,") else lines


# A release adds a folder for its newest revision, with `scripts/keep_format.py`. Those between two releases never reach
# a user.
@pytest.mark.parametrize("revision", sorted({REVISIONS[0], *(folder.name for folder in HERE.glob("[0-9]*"))}))
@pytest.mark.parametrize("kept_as", ["folder", "backup"])
def test_a_released_folder_or_backup_opens_whole(revision, kept_as, servers, tmp_path):
    data, released = tmp_path / "data", ZipFile(HERE / revision / "folder.zip")  # as a kill left it, mid-round
    if kept_as == "folder":
        released.extractall(data)
    else:
        assert paycards("restore", HERE / revision / "mid-round.paycards", "--data", data).returncode == 0
    said = json.loads((HERE / revision / "said.json").read_text(encoding="utf-8"))
    server = servers(data=data)
    for name in released.namelist():
        if name.startswith(("shows/", "themes/", "logos/")):
            assert (data / name).read_bytes() == released.read(name)
    assert "own" in [show["name"] for show in server.get("/api/lineup")["shows"]]
    if kept_as == "folder":
        keys = json.loads(released.read("keys.json"))
        assert ["crew" in server.get("/api/state", key=keys[role]) for role in ("host", "screen")] == [True, False]
    said["answers"]["/api/state"]["seq"] += kept_as == "backup"  # so that a press from before a restore is stale
    for path, answer in said["answers"].items():
        assert within(answer, server.get(path)), path
    for episode, length in said["log_lengths"].items():
        log = server.get(f"/api/episodes/{episode}/log")
        assert (log[length - 1]["number"], {told["kind"] for told in log[length:]} - {"backup"}) == (length - 1, set())
        assert server.request("GET", f"/episodes/{episode}").status_code == 200
    assert paycards("verify", "--data", data).returncode == 0
    for kind, lines in said["exports"].items():
        now = csv.DictReader(paycards("export", kind, "--data", data).stdout.splitlines())
        assert within(list(csv.DictReader(numbered(lines))), list(now)), kind
    # The episode that was on air goes on, with the cards that were dealt.
    slot, card = said["next_card"]
    assert server.move("turn", slot=slot)["board"][slot - 1]["card"] == card
    assert server.play()["episode"]["finished"]
