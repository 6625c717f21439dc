"""No page and no timed desk gives a held card away before the board does."""

import socket

import gevent
from playwright.sync_api import expect
from pythonosc.osc_message import OscMessage

from tests.display.gallery import ROYAL
from tests.episodes import bonus_board
from tests.live.operating import caught_up, prompt_says


def listening():
    desk = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    desk.bind(("127.0.0.1", 0))
    desk.settimeout(30)
    return desk, {"name": "Lighting", "host": "127.0.0.1", "port": desk.getsockname()[1]}


def cues_until(desk, last):
    heard = []
    while not heard or heard[-1][0] != last:
        message = OscMessage(desk.recv(1024))
        heard.append((message.address.removeprefix("/paycards/"), *message.params))
    return heard


def one_away(server):
    server.begin("Ada", "Grace", rehearsal=True, boards={"bonus": bonus_board(ROYAL)})
    seat = server.play(lambda state: state["stage"] == "play" and "bonus" in state["round"])["turn"]
    server.move("trump", suit="H")
    for slot in range(1, len(ROYAL)):
        server.move("turn", slot=slot)
    return seat


def test_a_timed_desk_waits_for_the_reveal_and_an_older_one_gets_what_it_always_did(desk):
    (timed, timed_at), (plain, plain_at) = listening(), listening()
    with timed, plain:
        seat = one_away(desk)
        desk.ask("PUT", "/api/osc", {"receivers": [{**timed_at, "timed": True, "arguments": True}, plain_at]})
        desk.move("turn", slot=len(ROYAL))
        desk.post("/api/osc/test")
        assert cues_until(plain, "test") == [("card_turned",), ("royal_flush",), ("test",)]
        assert cues_until(timed, "test") == [("pick_held", seat, 30_000), ("test", -1, 0)]
        desk.post("/api/reveal")
        gevent.sleep(0.6)
        assert cues_until(timed, "royal_flush") == [("card_turned", seat, 0), ("royal_flush", seat, 30_000)]


def test_the_console_and_the_host_wait_with_the_audience_unless_the_operator_cuts_it_short(server, visit):
    one_away(server)
    console, host = visit(server), visit(server, key=server.key("host"))
    for page in (console, host):
        caught_up(page, server)
        # So that the wait never ends by itself, however slow this machine is.
        page.evaluate("() => { const set = setTimeout; window.setTimeout = (f, ms) => set(f, ms > 3000 ? 1e9 : ms); }")
    console.keyboard.type(f"{len(ROYAL):02}")
    prompt_says(console, "Card 9 is chosen")
    expect(host.locator(".say")).to_have_text("Is this the one?")
    for page in (console, host):
        expect(page.locator("[data-card=JH]")).to_have_count(0)
    with console.expect_response("**/api/reveal") as asked:
        console.keyboard.press("r")
    assert asked.value.ok
    server.move("next")
    expect(host.locator("[data-card=JH]")).to_have_count(1)
