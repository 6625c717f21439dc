"""The main server dies on air, with real pages and the real board."""

import sys

from playwright.sync_api import expect

from tests import servers as launching
from tests.boards import Board
from tests.browsers import PHONE, TABLET, overflow, serious_findings
from tests.servers import eventually, paycards
from tests.spare.pairs import assert_caught_up, journal

HOUR = 3600_000
_AN_HOUR_FAST = (
    "import runpy, sys, time; real = time.time; time.time = lambda: real() + 3600; "
    "sys.argv.pop(0); runpy.run_path(sys.argv[0], run_name='__main__')"
)


def beat_of(server):
    beats, client = [], server.connect(beats=True)
    client.socket.on("beat", beats.append)
    return eventually(lambda: beats)[-1]


def test_the_show_is_finished_on_the_spare(servers, visit, tmp_path, monkeypatch):
    main = servers()
    seeded = launching.seeded
    monkeypatch.setattr(launching, "seeded", lambda: [sys.executable, "-c", _AN_HOUR_FAST, *seeded()[1:]])
    spare = servers(key="")
    main.post("/api/timecode", {"fps": "25", "timecode": "10:00:00:00"})
    main.begin("Ada", "Grace")
    state = main.play(lambda state: state["stage"] == "play" and state["round"]["id"] == "bonus")
    links = {link["key_name"]: link["key"] for link in main.get("/api/screens")["links"]}
    host = visit(main, key=links["host"], size=TABLET)
    phone = visit(main, key=links["seat1"], size=PHONE)
    source = visit(main, key=links["screen"] + "&layout=strip", size=(640, 360))

    with Board(main, tmp_path) as board:
        # Pairing, in the middle of a round and with every screen already open.
        console, desk = visit(main, "/studio"), visit(spare, "/studio")
        console.get_by_role("button", name="Pair a spare").click()
        expect(console.locator("#spare-code")).not_to_be_empty()
        desk.get_by_role("button", name="Make this computer a spare…").click()
        desk.get_by_label("Main server’s address").fill(console.inner_text("#spare-address"))
        desk.get_by_label("Code").fill(console.inner_text("#spare-code"))
        desk.get_by_role("button", name="Become the spare").click()
        expect(console.get_by_role("button", name="Revoke…")).to_be_visible()
        expect(desk.locator("h1")).to_have_text("In step")
        expect(desk.locator("#warnings")).to_have_text("The main server is still answering.")
        assert serious_findings(desk) == []
        console.goto(main.url)
        expect(console.locator("#spare")).to_have_text("Spare in step")
        assert overflow(console) == [0, 0]

        before = main.play(lambda later: later["seq"] == state["seq"] + 3)
        assert (before["round"]["id"], before["stage"]) == ("bonus", "play")
        board.showing(before["seq"])
        assert_caught_up(main, spare)
        then = beat_of(main)
        main.kill()

        expect(console.locator("#link-lost")).to_contain_text("press Take over on the spare")
        expect(desk.locator("h1")).to_have_text("The main server is not answering")
        desk.get_by_role("button", name="Take over", exact=True).click()
        expect(desk.locator(f".desk[data-seq='{before['seq']}']")).to_be_enabled()
        assert spare.get("/api/state", key=main.key()) == before
        now = beat_of(spare)
        # Both beats carry the same steady clock, since the two servers are on one computer.
        assert abs((now["now"] - now["pulse"]) - (then["now"] - then["pulse"])) < HOUR / 60
        assert 0 < now["programme"]["clock"] - then["programme"]["clock"] < HOUR / 2
        assert now["timecode"]["labels"][0].startswith("10:")

        assert spare.move("undo", cards="same")["board"] != before["board"]
        assert spare.move("redo")["board"] == before["board"]
        end = spare.play()
        assert end["episode"]["finished"]
        for page, shows in ((host, ".sheet"), (phone, ".sheet"), (source, "canvas"), (console, ".desk")):
            expect(page.locator(shows)).to_have_attribute("data-seq", str(end["seq"]))
            assert page.url.startswith(spare.url)
        assert source.locator("canvas").get_attribute("data-layout") == "strip"
        assert phone.url.endswith("/seat?seat=1")
        assert board.showing(end["seq"])["players"] == spare.state("screen")["players"]
    assert any(line.startswith(f"This computer took over from {main.url}.") for line in journal(spare))
    assert paycards("verify", "--data", spare.data).returncode == 0
