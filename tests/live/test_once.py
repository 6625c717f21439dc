"""A write applies once, and to what its sender saw."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
from playwright.sync_api import expect

from console.app import FEATURES
from console.web.application import Application
from console.web.routing import endpoints
from tests.browsers import lose_next_answer
from tests.live.operating import caught_up
from tests.servers import eventually

ADJUST = {"ruling": "adjust", "round": "round1", "seat": 0, "amount": 100, "reason": "The buzzer"}


def keyed(key):
    return {"headers": {"Idempotency-Key": key}}


def money(server):
    return server.state()["players"][0]["money"]


def in_play(server, *players):
    server.begin(*(players or ("Ada", "Grace")))
    return server.play(lambda state: state["stage"] == "play")


def test_a_key_gets_its_first_answer_even_after_a_restart(server):
    in_play(server)
    first = server.post("/api/rulings", ADJUST, **keyed("a"))
    assert server.post("/api/rulings", ADJUST, **keyed("a")) == first
    assert server.refusal("/api/rulings", {**ADJUST, "amount": 150}, **keyed("a")) == (422, "key_reused")
    too_soon = {**ADJUST, "round": "round2"}
    assert server.refusal("/api/rulings", too_soon, **keyed("b")) == (409, "no_such_round")
    state = server.play(lambda state: state["round"]["id"] == "round2")
    assert server.refusal("/api/rulings", too_soon, **keyed("b")) == (409, "no_such_round")

    # The second arrives while the first is still at work.
    with ThreadPoolExecutor() as threads:
        made = list(threads.map(lambda _: server.post("/api/backups", **keyed("c")), range(2)))
    assert made[0] == made[1] == server.get("/api/backups")[0]
    assert len(server.get("/api/backups")) == 1

    server.kill()
    server.start()
    assert server.post("/api/rulings", ADJUST, **keyed("a")) == {"repeated": True}
    assert money(server) == state["players"][0]["money"]

    for endpoint in endpoints(Application(FEATURES)):
        # The reader cannot write, and a spare signs in with a key of its own.
        if endpoint.method != "GET" and endpoint.roles and not getattr(endpoint.view, "reader", False):
            path = "/".join("1" if "<" in part else part for part in endpoint.path.split("/"))
            assert server.refusal(path, {}, endpoint.method, **keyed("a")) == (422, "key_reused"), path


def test_presses_whose_sender_hung_up_do_not_apply(server):
    seq, body = server.begin("Ada", "Grace")["seq"], json.dumps({"move": "next"})
    head = f"POST /api/moves HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {server.key()}\r\n"
    process = psutil.Process(server.process.pid)
    process.suspend()
    for press in range(3):
        with socket.create_connection(("127.0.0.1", server.port)) as link:
            link.sendall(f"{head}Idempotency-Key: {press}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    process.resume()
    eventually(
        lambda: not any(link.status == psutil.CONN_CLOSE_WAIT for link in process.net_connections()) and server.state()
    )
    assert server.state()["seq"] == seq
    assert server.post("/api/moves", data=body, **keyed("0"))["seq"] == seq + 1


def test_the_consoles_dialogs_apply_once_and_to_the_episode_that_they_showed(server, visit):
    in_play(server)
    page = visit(server)
    caught_up(page, server)
    dialog, notice = page.locator("#dialog"), page.locator("#dialog [role=alert]")

    def rule(amount):
        page.keyboard.press("j")
        page.fill("#dialog [name=amount]", amount)
        page.fill("#dialog [name=reason]", "The buzzer")

    rule("0100")
    lose_next_answer(page, "**/api/rulings")
    page.keyboard.press("Enter")
    expect(notice).to_contain_text("safe to press again")
    page.keyboard.press("Enter")
    expect(dialog).to_be_hidden()
    assert money(server) == 100

    rule("00")
    page.keyboard.press("Enter")
    expect(notice).to_have_text("The amount cannot be 0.")
    page.fill("#dialog [name=amount]", "100")
    server.post("/api/rulings", ADJUST)  # the same ruling, from another console
    caught_up(page, server)
    page.keyboard.press("Enter")
    expect(notice).to_contain_text("has changed")
    assert money(server) == 200
    page.keyboard.press("Escape")

    page.keyboard.press("e")
    page.fill("#dialog [name=name]", "Aida")
    server.rule("abandon")
    server.begin("Kofi", "Mei")
    caught_up(page, server)
    for _ in range(2):
        with page.expect_response("**/api/names"):
            page.keyboard.press("Enter")
        expect(notice).to_contain_text("has changed")
    assert [player["name"] for player in server.state()["players"]] == ["Kofi", "Mei"]
    page.keyboard.press("Escape")

    server.play_won_by(0)
    expect(page.locator(".returning")).to_contain_text("Kofi")
    seen = server.get("/api/lineup")["shows"][0]
    server.post("/api/champion/withdraw", {"contestant": seen["champion"]["id"]})
    expect(page.locator("#start .seating input")).to_have_count(2)
    expect(page.locator(".returning")).to_have_count(0)
    old_form = {"headers": {"X-Revision": seen["revision"]}}
    assert server.refusal("/api/episodes", {"players": [{"name": "A"}, {"name": "B"}]}, **old_form) == (409, "stale")


def test_the_computer_waits_while_undo_asks(server, visit):
    page = visit(server)
    server.post("/api/auto-play", {"pace": 30})
    in_play(server, {"computer": True}, {"computer": True})
    seq = server.move(**server.state()["legal"][0])["seq"]
    caught_up(page, server)
    page.wait_for_selector("text=Let the computer play", state="detached")
    with page.expect_request("**/api/auto-play") as pause:
        page.keyboard.press("z")
    assert pause.value.response().json()["paused"] is True
    with page.expect_request("**/api/auto-play") as resume:
        page.keyboard.press("Escape")
    assert resume.value.response().json()["paused"] is False

    page.keyboard.press("z")
    page.keyboard.press("l")
    assert eventually(lambda: (state := server.state())["seq"] > seq and state)["change"]["kind"] == "undo"


def test_two_tabs_each_keep_their_own_desk(server, visit):
    tabs = [visit(server, "/studio"), visit(server, "/studio")]
    for tab, name in zip(tabs, ("Lighting", "Sound"), strict=True):
        tab.get_by_role("button", name="Add a desk").click()
        for label, value in {"Name": name, "IP address or computer name": "127.0.0.1", "UDP port": "9"}.items():
            tab.get_by_role("dialog").get_by_label(label, exact=True).fill(value)
        tab.get_by_role("dialog").get_by_role("button", name="Save").click()
        expect(tab.locator(".items li", has_text=name)).to_be_visible()
    assert [desk["name"] for desk in server.get("/api/osc")["receivers"]] == ["Lighting", "Sound"]

    for tab in tabs[::-1]:
        tab.get_by_role("button", name="Edit…").first.click()
        tab.get_by_role("button", name="Remove").click()
        eventually(lambda: len(server.get("/api/osc")["receivers"]) == 1)
    expect(tabs[0].get_by_role("dialog")).to_contain_text("changed or removed")
    assert [desk["name"] for desk in server.get("/api/osc")["receivers"]] == ["Sound"]


def test_the_editor_removes_one_round_for_a_double_click_and_keeps_text_while_the_server_is_away(server, visit):
    page = visit(server, "/shows/pay-cards")
    page.route("**/api/drafts/*", lambda route: route.abort())  # The odds and the preview are slow, and not the point.
    expect(page.get_by_label("Title", exact=True)).to_be_visible()
    page.route("**/api/drafts", lambda route: route.abort())
    page.get_by_label("Title", exact=True).fill("Gala Night")
    page.keyboard.press("Tab")
    expect(page.locator("#status")).to_have_text("Not saved: waiting for the server")
    page.unroute("**/api/drafts")
    expect(page.get_by_role("heading", level=1)).to_have_text("Gala Night")
    expect(page.locator("#status")).to_have_text("Not saved")

    page.get_by_role("button", name="Rounds", exact=True).click()
    page.get_by_role("button", name="Remove Round 1").dblclick()
    lose_next_answer(page, "**/api/shows/pay-cards")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_contain_text("safe to press again")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#status")).to_have_text("Saved")
    assert server.get("/api/shows/pay-cards")["text"].count("[[rounds]]") == 2
