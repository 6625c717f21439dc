"""Keeps this release's data folder and backup in tests/formats/, for every later release to open.

python -m scripts.keep_format
"""

import json
import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from models.database.upgrade import REVISIONS
from scripts.stress.rig import game_of
from show_configs import SHIPPED
from tests.programme.planned import plan_show
from tests.servers import Server, paycards

KEPT = Path(__file__).parents[1] / "tests" / "formats" / REVISIONS[-1]


def add_own_files(data):
    shutil.copytree(SHIPPED / "themes" / "marquee", data / "themes" / "own")
    for folder in ("shows", "logos"):
        (data / folder).mkdir(exist_ok=True)
    Image.new("RGB", (300, 200), "teal").save(data / "logos" / "own.png")
    party = (SHIPPED / "party.toml").read_text(encoding="utf-8")
    (data / "shows" / "own.toml").write_text(party.replace('"marquee" ', '"own"\nlogo = "own.png" '), encoding="utf-8")


def use_everything(server):
    plan_show(server)
    server.post("/api/graphics", {"type": "bug", "text": "Corner Shop", "segment": "round1"})
    server.begin("Zoë O’Neil", "Nguyễn Thị Hoa")
    server.play_won_by(0)
    server.post("/api/ledger/pay", {"episode": 1, "seat": 0, "amount": 100, "reference": "Cheque 7"})
    assert server.request("PUT", "/api/contestants/1/photo", data=(server.data / "logos" / "own.png").read_bytes()).ok
    server.post("/api/seasons")
    server.begin("Kofi")
    server.play(lambda state: state["stage"] == "result")
    server.rule("continue")
    server.post("/api/episodes/2/continue")
    server.play(lambda state: state["stage"] == "result")
    server.rule("time")
    server.play()
    players = [{"id": 1}, {"id": 2}, {"id": 3}, {"name": "Ben"}]
    server.post("/api/tournaments", {"name": "Cup", "show": "heat", "players": players, "prizes": {"1": 500, "3": 20}})
    server.post("/api/tournaments/1/no-show", {"entrant": 4})
    server.post("/api/tournaments/1/next")
    server.play()
    server.post("/api/tournaments/1/board", {"poster": "bracket"})
    server.post("/api/contestants/4/erase")
    server.begin("Lena")
    server.play(lambda state: state["stage"] == "play")
    server.post("/api/notes", {"text": "A note"})


def said_by(server):
    state, tournament = server.state(), server.get("/api/tournaments/1")
    del tournament["revision"]
    return {
        "answers": {
            "/api/state": game_of(state) | {"desk": {"fingerprint": state["desk"]["fingerprint"]}},
            "/api/champion": server.get("/api/champion"),
            "/api/tournaments/1": tournament,
            "/api/graphics": {
                "graphics": [{"graphic": each["graphic"]} for each in server.get("/api/graphics")["graphics"]]
            },
        },
        "log_lengths": {episode: len(server.get(f"/api/episodes/{episode}/log")) for episode in "12345"},
        "exports": {
            kind: paycards("export", kind, "--data", server.data).stdout.splitlines()
            for kind in ("contestants", "episodes", "winnings", "payments")
        },
    }


def keep(server, folder):
    """Kills the server, so that the folder has its write-ahead log."""
    assert paycards("backup", folder / "mid-round.paycards", "--data", server.data).returncode == 0
    server.kill()
    with ZipFile(folder / "folder.zip", "w", ZIP_DEFLATED) as archive:
        for file in sorted(server.data.rglob("*")):
            if file.is_file() and (name := file.relative_to(server.data)).parts[0] not in ("backups", "jobs"):
                archive.write(file, name)


def main():
    KEPT.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        add_own_files(data := Path(folder))
        with closing(Server(data).start()) as server:
            use_everything(server)
            said = said_by(server)
            keep(server, KEPT)
            slot = server.start().state()["legal"][0]["slot"]
            said["next_card"] = slot, server.move("turn", slot=slot)["board"][slot - 1]["card"]
    (KEPT / "said.json").write_text(json.dumps(said, ensure_ascii=False, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
