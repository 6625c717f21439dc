"""The Studio page and the pre-show check."""

import shutil
from types import SimpleNamespace

from playwright.sync_api import expect

from console.studio.preshow import disk_warnings
from tests.browsers import PHONE, overflow, serious_findings
from tests.studio.test_osc import Desk


def verdicts(server):
    return {check["name"]: check["verdict"] for check in server.get("/api/preshow")["checks"]}


def test_the_pre_show_check_follows_the_board_its_sound_and_the_backups(server):
    assert verdicts(server).items() >= {"Screens": "fault", "Sound": "check", "Last backup": "check"}.items()
    assert not server.get("/api/preshow")["ready"]
    server.connect(role="screen", name="Board", sound=False)
    assert verdicts(server).items() >= {"Screens": "ready", "Sound": "check"}.items()
    server.connect(role="screen", name="Board", sound=True)
    server.post("/api/backups")
    assert verdicts(server).items() >= {"Sound": "ready", "Last backup": "ready"}.items()
    server.post("/api/output", {"mode": "blackout", "muted": True})
    assert verdicts(server).items() >= {"Screens": "check", "Sound": "check"}.items()


def test_low_disk_space_is_a_warning(tmp_path, monkeypatch):
    for free, warnings in (
        (600, []),
        (120, ["Only 120.0 MB of disk space is left. Moves are refused once it is full."]),
    ):
        monkeypatch.setattr(shutil, "disk_usage", lambda _, free=free: SimpleNamespace(free=free * 2**20))
        assert disk_warnings(tmp_path) == warnings


def test_backing_up_and_restoring_by_the_buttons(server, visit, tmp_path):
    server.begin("Ada", "Grace")
    early = server.play(lambda state: state["stage"] == "play")
    page = visit(server, "/studio")
    server.connect(role="screen", name="<b>Board</b>", sound=True)
    expect(page.locator("#check")).to_contain_text("keeping up: <b>Board</b>")
    with page.expect_download() as download:
        page.get_by_role("button", name="Back up and download").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    expect(page.locator("#journal")).to_contain_text("was downloaded")
    server.play(lambda state: state["stage"] == "result")

    page.get_by_role("button", name="Restore from a file").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("A real episode is on air").check()
    dialog.get_by_label("Backup file").set_input_files(__file__)
    dialog.get_by_role("button", name="Replace everything").click()
    expect(dialog.get_by_role("alert")).to_contain_text("not a Pay Cards backup")
    assert serious_findings(page) == []
    dialog.get_by_label("Backup file").set_input_files(file)
    dialog.get_by_role("button", name="Replace everything").click()
    expect(page.get_by_role("status")).to_contain_text("Restored.")
    assert server.state()["board"] == early["board"]
    assert serious_findings(page) == []
    server.kill()
    expect(page.locator("#check-lost")).to_contain_text("cannot be reached")
    expect(page.locator("#check")).to_be_hidden()


def test_adding_testing_and_removing_a_desk_on_a_phone(server, visit):
    desk, page = Desk(), visit(server, "/studio", size=PHONE)
    page.get_by_role("button", name="Add a desk").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name", exact=True).fill("Lighting")
    dialog.get_by_label("IP address").fill("127.0.0.1")
    dialog.get_by_label("UDP port").fill(str(desk.settings["port"]))
    dialog.get_by_text("A different address").click()
    dialog.get_by_label("The test button").fill("cue 9")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("must start with /")
    assert serious_findings(page) == []
    dialog.get_by_label("The test button").fill("/cue/9/start")
    dialog.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Send test").click()
    assert desk.next() == "/cue/9/start"
    expect(page.locator("output")).to_have_text("Sent /cue/9/start to Lighting.")
    page.locator("summary", has_text="Stream Deck and scripts").click()
    page.get_by_text("requests").last.click()
    assert overflow(page)[0] == 0
    page.get_by_role("button", name="Edit").click()
    dialog.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Nothing is sent until you add a desk")).to_be_visible()
    desk.socket.close()
