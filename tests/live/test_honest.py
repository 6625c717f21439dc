"""No page and no record claims what did not happen."""

import pytest
from playwright.sync_api import expect

from tests.live.operating import caught_up
from tests.office.desk import Desk
from tests.servers import eventually


def test_the_console_tells_the_truth_of_the_host_and_of_screens_that_drop_out(server, visit):
    page = visit(server)
    server.begin("Ada", "Grace", rehearsal=True)
    caught_up(page, server)
    page.keyboard.type("tWrap up\n")
    expect(page.locator("#toast")).to_contain_text("No host is connected")

    server.begin("Ada", "Grace")
    server.kill()
    server.start()
    host, source = visit(server, key=server.key("host")), visit(server, key=server.key("screen"))
    expect(host.locator(".message")).to_contain_text("Wrap up")
    eventually(lambda: any(screen["role"] == "screen" for screen in server.get("/api/screens")["connected"]))

    addresses = host.url, source.url
    for gone in (host, source):
        gone.goto("about:blank")
    expect(page.locator(".alerts")).to_contain_text("Dropped out: Host’s tablet and ")
    assert server.get("/api/preshow")["checks"][0]["verdict"] == "fault"
    host.goto(addresses[0])
    expect(page.locator(".alerts")).not_to_contain_text("Host")
    expect(page.locator(".alerts")).to_contain_text("Dropped out")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator(".alerts")).not_to_contain_text("Dropped out")


def test_revoking_asks_first_and_a_refused_source_goes_clear(server, visit):
    server.begin("Ada", "Grace")
    server.play(lambda state: state["stage"] == "play")
    old = server.key("screen")
    source, page = visit(server, key=old, size=(320, 180)), visit(server, "/screens")
    clear = visit(server, size=(320, 180))
    clear.goto("about:blank")
    nothing = clear.screenshot(omit_background=True)
    eventually(lambda: source.screenshot(omit_background=True) != nothing)

    panel = page.locator("section", has=page.get_by_role("heading", name="Screen", exact=True))
    panel.get_by_text("Show the code and link").click()
    panel.get_by_role("button", name="Revoke and make").click()
    assert server.key("screen") == old
    page.get_by_role("button", name="Revoke it").click()
    eventually(lambda: source.screenshot(omit_background=True) == nothing)
    for reloaded in (source.url, f"{server.url}/signin?key={old}"):
        assert source.goto(reloaded).status == 401
        assert source.screenshot(omit_background=True) == nothing


def warnings(desk):
    operator = desk.services.access.identify([desk.key()], "127.0.0.1")
    return desk.services.beat.status(operator)["warnings"]


def test_a_replay_is_covered_when_asked_and_leaves_no_warning_behind(desk):
    import gevent

    desk.begin({"computer": True}, {"computer": True}, rehearsal=True)
    desk.play(lambda state: state["stage"] == "play")
    desk.post("/api/auto-play", {"pace": 0.05})
    desk.post("/api/replay", {"episode": 1})
    eventually(lambda: gevent.sleep(0.02) or desk.services.auto_play.paused)
    for mode in ("hold", "standby", "live"):
        desk.post("/api/output", {"mode": mode})
        assert [desk.state(role)["output"]["mode"] for role in ("screen", "operator")] == [mode, mode]
        assert desk.get("/api/replay")["replay"]["covered"] == (mode != "live")
    desk.post("/api/replay/stop")
    assert warnings(desk) == []


def test_only_a_backup_that_was_made_and_is_of_these_records_counts(desk, tmp_path):
    desk.begin("Ada", "Grace")
    (desk.data / "backups").write_text("A file is in the folder’s way.")
    assert desk.refusal("/api/backups") == (503, "not_saved")
    assert desk.get("/api/journal") == []
    assert [told["kind"] for told in desk.get("/api/episodes/1/log")] == ["start"]

    (desk.data / "backups").unlink()
    name = desk.post("/api/backups")["name"]
    spare = Desk(tmp_path / "spare")
    spare.post("/api/restore", data=(desk.data / "backups" / name).read_bytes())
    [check] = [check for check in spare.get("/api/preshow")["checks"] if check["name"] == "Last backup"]
    assert (check["verdict"], check["text"]) == ("check", "There is none since the restore. Back up now.")
    spare.close()


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("/api/episodes", {"players": [{"name": "x" * 81}]}, "The name of player 1 can have at most 80 characters."),
        ("/api/episodes", {"players": [{"name": "A"}, {"name": " "}]}, "The name of player 2 cannot be empty."),
        ("/api/episodes", {"players": [{}]}, "Player 1 needs either a name or an id."),
        ("/api/rulings", {"ruling": "void"}, "The reason is needed."),
        (
            "/api/rulings",
            {"ruling": "adjust", "reason": "x", "round": "round1", "seat": 0, "amount": 1.5},
            "The amount must be a whole number.",
        ),
        ("/api/day", {"number": "1", "tape_date": "31/1/2027"}, "The tape date must be a date, such as 2027-01-31."),
        ("/api/osc/desks", {"name": "A", "host": "a", "port": 70000}, "The port must be 65,535 or less."),
        ("/api/output", {"colour": "red"}, "This request has no field called “colour”."),
    ],
)
def test_a_malformed_request_is_explained_in_plain_words(desk, path, body, message):
    assert desk.request("POST", path, body).json()["error"] == {"code": "malformed", "message": message}


@pytest.mark.parametrize("body", ["null", "0", "[]", '""', "false"])
def test_a_body_that_is_no_object_is_refused(desk, body):
    desk.begin("Ada", "Grace")
    assert desk.request("POST", "/api/notes", data=body, content_type="application/json").status_code == 422
    assert len(desk.get("/api/episodes/1/log")) == 1
