"""Backing up and restoring, as an operator does it."""

import queue
import shutil
from zipfile import ZipFile

from models.backups.kept import kept
from models.database.file import Database
from scripts.stress.rig import game_of
from show_configs import SHIPPED
from tests.servers import KEY, eventually, paycards


def own_files(data):
    return {
        path.relative_to(data): path.read_bytes()
        for name in ("shows", "themes", "logos")
        for path in (data / name).rglob("*")
        if path.is_file()
    }


def without_seq(state):
    return {**state, "seq": None}


def test_a_backup_from_mid_bonus_goes_on_on_a_spare_laptop(servers, tmp_path):
    main = servers()
    shutil.copytree(SHIPPED / "themes" / "marquee", main.data / "themes" / "ours")
    shutil.copytree(SHIPPED / "themes" / "marquee", main.data / "logos")
    (main.data / "shows").mkdir()
    show = (SHIPPED / "pay-cards.toml").read_text(encoding="utf-8").replace('"modern"', '"ours"')
    (main.data / "shows" / "ours.toml").write_text(show, encoding="utf-8")
    main.begin("Zoë O'Neil", "李明", show="ours")
    main.post("/api/output", {"volume": 35})
    main.play(
        lambda state: (
            state["stage"] == "play" and state["round"]["id"] == "bonus" and state["legal"][0]["move"] == "turn"
        )
    )
    mid_bonus = main.move("turn", slot=1)

    file = tmp_path / "stick.paycards"
    assert paycards("backup", file, "--data", main.data).stdout == f"Backed up to {file}\n"
    assert main.get("/api/episodes/1/log")[-1]["what"] == main.get("/api/journal")[0]["what"] == "A backup was taken"
    with ZipFile(file) as archive:
        inside = b"".join(archive.read(name) for name in archive.namelist())
    assert not any(key.encode() in inside for key in (KEY, main.key("host"), main.key("screen")))

    assert paycards("restore", file, "--data", tmp_path / "spare").stdout == f"Restored {file}.\n"
    spare = servers(data=tmp_path / "spare")
    assert without_seq(spare.state()) == without_seq(mid_bonus)
    assert spare.state()["show"]["theme"] == "ours"
    assert own_files(spare.data) == own_files(main.data)
    assert spare.key("host") != main.key("host")
    # The same picks turn up the same cards, for the same money.
    assert without_seq(spare.play(seed=4)) == without_seq(main.play(seed=4))
    assert paycards("verify", "--data", spare.data).returncode == 0


def test_a_folder_that_is_not_there_does_not_become_a_file(tmp_path):
    data, stick = tmp_path / "data", tmp_path / "usb"
    Database(data).close()
    refused = paycards("backup", f"{stick}/", "--data", data)
    assert (refused.returncode, refused.stderr, stick.exists()) == (1, f"Error: There is no folder {stick}/\n", False)
    stick.mkdir()
    paycards("backup", f"{stick}/", "--data", data).check_returncode()
    assert [file.suffix for file in stick.iterdir()] == [".paycards"]


def test_a_restore_while_running_reaches_the_screens_and_can_be_taken_back(server, tmp_path):
    server.begin("Ada", "Grace")
    early = server.play(lambda state: state["stage"] == "play")
    name = server.post("/api/backups")["name"]
    assert server.refusal(f"/api/backups/{name}/file", method="GET")[0] == 405
    file = tmp_path / name
    file.write_bytes(server.request("POST", f"/api/backups/{name}/file").content)
    assert name in server.get("/api/journal")[0]["what"]
    late = server.play(lambda state: state["stage"] == "result")
    (server.data / "logos").mkdir()
    (server.data / "logos" / "later.svg").write_text("<svg/>")
    screen = server.connect(role="screen")

    refused = paycards("restore", file, "--data", server.data)
    assert (refused.returncode, "A real episode is on air" in refused.stderr) == (1, True)
    assert paycards("restore", file, "--force", "--data", server.data).returncode == 0
    assert screen.state(late["seq"] + 1)["board"] == early["board"]
    assert own_files(server.data) == {}
    assert "restored from a backup" in server.get("/api/episodes/1/log")[-1]["what"]
    assert server.refusal("/api/moves", {**early["legal"][0], "at": early["seq"]}) == (409, "stale")

    before = next(backup for backup in server.get("/api/backups") if backup["why"] == "restore")
    assert server.post(f"/api/backups/{before['name']}/restore?force=true")["seq"] == late["seq"] + 2
    server.kill()
    assert game_of(server.start().state()) == game_of(late) | {"seq": late["seq"] + 2}
    assert len(own_files(server.data)) == 1


def test_a_real_episode_is_backed_up_by_itself_and_a_failure_is_a_warning(server):
    server.begin("Ada", "Grace", rehearsal=True)
    server.play()
    beats, console = queue.Queue(), server.connect(beats=True)
    console.socket.on("beat", beats.put)

    def warned():
        return any("The automatic backup failed" in warning for warning in beats.get(timeout=120)["warnings"])

    (server.data / "backups").write_text("in the way")
    server.begin("Ada", "Grace", exhibition=True)
    server.play()
    eventually(warned)
    assert {check["name"]: check["verdict"] for check in server.get("/api/preshow")["checks"]}["Last backup"] == "fault"

    (server.data / "backups").unlink()
    server.begin("Ada", "Grace")
    server.play()
    eventually(lambda: not warned())
    assert [backup["why"] for backup in kept(server.data)] == ["episode"]


def test_the_commands_with_no_server(server, tmp_path):
    assert "no records" in paycards("backup", "--data", tmp_path / "mistyped").stderr
    server.begin("Ada", "Grace")
    state = server.play(lambda state: state["stage"] == "play")
    server.kill()
    (stick := tmp_path / "stick").mkdir()
    (letter := tmp_path / "letter.txt").write_text("Dear Ada")
    assert "is not a backup" in paycards("backup", letter, "--data", server.data).stderr
    assert letter.read_text() == "Dear Ada"
    assert paycards("backup", stick, "--data", server.data).returncode == 0
    (file,) = stick.iterdir()

    (server.data / "paycards.db").write_bytes(b"ruined" * 1000)
    assert "paycards restore" in paycards("serve", "--port", 0, "--data", server.data).stderr
    assert "-damaged" in paycards("restore", file, "--data", server.data).stdout
    assert next(server.data.glob("backups/*-damaged/paycards.db")).read_bytes() == b"ruined" * 1000
    assert without_seq(server.start().state()) == without_seq(state)
