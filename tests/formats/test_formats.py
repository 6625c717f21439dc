"""A database from each released format, with what that release said of it. Neither file may ever be changed."""

import json
import re
import shutil
from pathlib import Path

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


# A release adds a folder for its newest revision. Those between two releases never reach a user.
@pytest.mark.parametrize("revision", sorted({REVISIONS[0], *(folder.name for folder in HERE.glob("[0-9]*"))}))
def test_a_released_database_opens_whole(revision, servers, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    shutil.copy(HERE / revision / "paycards.db", data)
    said = json.loads((HERE / revision / "said.json").read_text(encoding="utf-8"))
    server = servers(data=data)
    for path, answer in said["answers"].items():
        assert within(answer, server.get(path)), path
    for episode, length in said["log_lengths"].items():
        assert len(server.get(f"/api/episodes/{episode}/log")) == length
        assert server.request("GET", f"/episodes/{episode}").status_code == 200
    assert paycards("verify", "--data", data).returncode == 0
    for kind, lines in said["exports"].items():
        assert paycards("export", kind, "--data", data).stdout.splitlines() == numbered(lines)
    # The episode that was on air goes on, with the cards that were dealt.
    slot, card = said["next_card"]
    assert server.move("turn", slot=slot)["board"][slot - 1]["card"] == card
    assert server.play()["episode"]["finished"]
