import sys
from random import Random

from playwright.sync_api import expect

from games.cards import DECK
from show_configs import SHIPPED
from tests.boards import Board
from tests.browsers import PHONE, overflow, serious_findings
from tests.links import Relay
from tests.live.operating import after, caught_up, click, links, prompt_says
from tests.servers import eventually, paycards


def test_a_stalled_tablet_warns_at_both_ends_and_its_press_is_never_applied(server, visit):
    server.begin("Ada", "Grace")
    desk = visit(server)
    with Relay(server) as relay:
        tablet = visit(server, url=relay.url)
        seq = caught_up(tablet, server)["seq"]
        relay.flowing.clear()
        tablet.keyboard.press("Space")  # made before the warning, and held up in the link
        expect(tablet.locator("#link-lost")).to_be_visible()
        expect(tablet.get_by_role("button", name="Next")).to_be_disabled()
        expect(desk.locator(".banner.warning")).to_contain_text("Not keeping up: Console")
        tablet.keyboard.press("Space")
        relay.flowing.set()
        expect(tablet.locator("#link-lost")).to_be_hidden()
        assert server.state()["seq"] == seq

        relay.flowing.clear()
        after(desk, server, lambda: desk.keyboard.press("Space"))
        relay.flowing.set()
        prompt_says(tablet, "The players are on the board")


def test_the_host_reads_the_line_and_messages_that_the_audience_never_gets(server, visit):
    host, desk, screen = (
        visit(server, key=server.key("host")),
        visit(server),
        server.connect(server.key("screen"), beats=True),
    )
    beats = []
    screen.socket.on("beat", beats.append)
    server.begin("Ada", "Grace")
    expect(host.locator(".say")).to_have_text("Welcome to Pay Cards!")
    caught_up(desk, server)
    desk.keyboard.type("tWrap it up\n")
    expect(host.locator(".banner.message")).to_contain_text("Wrap it up")
    state = server.play(lambda state: state["stage"] == "over")
    expect(host.locator(".hand-name").first).to_contain_text(state["players"][0]["hand_name"])
    expect(host.locator(".stake")).to_contain_text("$100")
    expect(host.locator(".clock")).to_contain_text("0:")
    assert host.locator("button").count() == 0
    assert {key for beat in eventually(lambda: beats) for key in beat} == {"pulse"}


def test_revoking_a_key_drops_whoever_holds_it(servers, visit):
    server = servers(key="")
    old = server.key("host")
    host, desk = visit(server, key=old), visit(server, "/screens")
    expect(desk.locator("#connected")).to_contain_text("Host’s tablet")
    desk.locator(".links summary").first.click()
    desk.get_by_role("button", name="Revoke").first.click()
    desk.get_by_role("button", name="Revoke it").click()
    expect(host.locator("#link-lost")).to_contain_text("Signed out")
    assert server.request("GET", "/api/state", key=old).status_code == 401

    old = server.key()
    desk.locator(".links section", has=desk.get_by_role("heading", name="Operator")).locator("summary").click()
    desk.get_by_role("button", name="Revoke").click()
    with desk.expect_navigation():
        desk.get_by_role("button", name="Revoke it").click()
    expect(desk.locator("#connected")).to_contain_text("Screens page")
    assert server.request("GET", "/api/state", key=old).status_code == 401


def test_an_operator_without_cookies_gets_back_in_from_the_servers_machine(server, visit):
    page = visit(server)
    page.context.clear_cookies()
    page.reload()
    expect(page.locator("main")).to_contain_text("paycards open")
    assert serious_findings(page) == []
    said = paycards("open", "--data", server.data, env={"BROWSER": f"{sys.executable} -c '' %s"}).stdout
    assert server.key() not in said + server.greeting
    page.goto(said.split()[-1])
    prompt_says(page, "Name the players")


def test_the_operator_picks_the_address_that_the_codes_carry(monkeypatch, tmp_path):
    import ifaddr

    from console.app import create_app
    from console.web.network import Network

    # Nothing listens here: the page is asked for in process.
    cards = {"Wi-Fi": "192.0.2.10", "Ethernet": "198.51.100.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    client = create_app(tmp_path, "key", Network(lan=True)).test_client()
    page = client.get("/screens?address=198.51.100.7", headers={"Authorization": "Bearer key"}).text
    assert "192.0.2.10 (Wi-Fi)" in page
    assert 'value="http://198.51.100.7:80/signin?key=' in page
    assert "http://192.0.2.10" not in page


def test_play_or_pay_from_three_phones_with_the_board_following_through_a_kill(server, visit, tmp_path):
    show = server.data / "shows" / "short.toml"
    show.parent.mkdir(exist_ok=True)
    show.write_text((SHIPPED / "play-or-pay.toml").read_text("utf-8").replace("deals = 0", "deals = 2"), "utf-8")
    state, rng = server.begin("Ada", "Grace", "Kofi", show="short"), Random(0)
    keys = [links(server)[f"seat{seat}"]["key"] for seat in range(3)]
    phones = [visit(server, key=key, size=PHONE) for key in keys]
    with Board(server, tmp_path) as board:
        board.showing(state["seq"])
        while state["legal"]:
            if state["turn"] is None:
                state = server.move("next")
                continue
            phone, move = phones[state["turn"]], rng.choice(state["legal"])
            if state["seq"] == 30:
                hands = [server.get("/api/state", key=key)["players"] for key in keys]
                assert [[bool(player["hand"]) for player in seen] for seen in hands] == [
                    [a == b for a in range(3)] for b in range(3)
                ]
                server.kill()
                assert server.start().state() == state
                phone.reload()
                caught_up(phone, server)
                lit = [card.get_attribute("data-card") for card in phone.locator(".card:enabled").all()]
                assert lit == [legal["card"] for legal in state["legal"] if "card" in legal]
                assert phone.locator(".actions :enabled").count() == bool(state["desk"]["forced"])
                assert (overflow(phone)[0], serious_findings(phone)) == (0, [])
            state = after(phone, server, lambda phone=phone, move=move: click(phone, move))
        assert board.showing(state["seq"]) == server.state("screen")
    assert sum(player["money"] for player in state["players"]) == 300
    assert (
        server.get("/api/champion?show=short")["champion"]["id"] == state["players"][state["episode"]["winner"]]["id"]
    )
    assert server.get("/api/champion?show=pay-cards")["champion"] is None


def test_the_card_to_play_is_in_reach_on_a_short_phone(server, visit):
    hands = [DECK[seat::3] for seat in range(3)]
    boards = {"deal1": {"dealer": 2, "hands": hands}}
    server.begin("Ada", "Grace", "Kofi", show="play-or-pay", rehearsal=True, boards=boards)
    server.play(lambda state: state["stage"] == "play")
    server.move("play", card="JC")
    phone = visit(server, key=links(server)["seat1"]["key"], size=(375, 553))
    button = phone.get_by_role("button", name="Play Q")
    expect(button).to_be_in_viewport(ratio=1)
    assert after(phone, server, button.click)["round"]["deal"]["suits"] == [{"suit": "C", "ranks": ["J", "Q"]}]


def test_two_seats_in_one_browser_stay_apart(server, visit):
    server.begin("Ada", "Grace", "Kofi", show="play-or-pay")
    first = visit(server, key=links(server)["seat1"]["key"])
    first.context.new_page().goto(links(server)["seat0"]["url"])
    first.reload()
    expect(first.locator(".player h2")).to_have_text("Grace")


def test_a_seats_key_acts_only_for_that_seat_on_its_turn_in_that_episode(server):
    server.begin("Ada", "Grace", "Kofi", show="play-or-pay", rehearsal=True)
    keys = [links(server)[f"seat{seat}"]["key"] for seat in range(3)]
    assert server.refusal("/api/moves", {"move": "next"}, key=keys[0]) == (403, "forbidden")
    state = server.play(lambda state: state["stage"] == "play")
    lead, turn = state["legal"][0], state["turn"]
    assert server.refusal("/api/moves", lead, key=keys[turn - 1]) == (409, "out_of_turn")
    assert server.refusal("/api/moves", {"move": "undo"}, key=keys[turn]) == (403, "forbidden")
    server.post("/api/output", {"mode": "hold"})
    assert server.refusal("/api/moves", lead, key=keys[turn]) == (409, "on_hold")
    server.post("/api/output", {"mode": "live"})
    phone = server.connect(keys[turn])
    assert phone.move(lead) == {"seq": state["seq"] + 1}
    server.begin("Ada", "Grace", "Kofi", show="play-or-pay", rehearsal=True)
    eventually(lambda: not phone.socket.connected)
    assert server.request("GET", "/api/state", key=keys[turn]).status_code == 401


def test_auto_play_makes_forced_moves_and_stops_at_a_lead_a_hold_or_an_undo(server, visit):
    desk, watcher = visit(server), server.connect(beats=True)
    beats = []
    watcher.socket.on("beat", beats.append)
    server.begin("Ada", "Grace", "Kofi", show="play-or-pay", rehearsal=True)
    lead = server.play(lambda state: state["stage"] == "play")["legal"][-1]["card"]
    led = after(desk, server, lambda: desk.keyboard.type((lead[-1] + lead[:-1]).lower()))["round"]["deal"]["suits"]
    assert led == [{"suit": lead[-1], "ranks": [lead[:-1]]}]
    after(desk, server, lambda: desk.keyboard.press("f"))
    server.post("/api/auto-play", {"pace": 0.05})
    desk.keyboard.press("a")
    state = eventually(lambda: (now := server.state())["round"]["deal"]["wanted"] is None and now)
    assert (len(state["round"]["deal"]["suits"]), state["desk"]["forced"]) == (1, None)

    def stays_still():
        seq, heard = server.state()["seq"], len(beats)
        eventually(lambda: len(beats) > heard + 1)
        return server.state()["seq"] == seq

    assert stays_still()
    for stop in (lambda: server.move("undo"), lambda: server.post("/api/output", {"mode": "hold"})):
        server.post("/api/auto-play", {"on": True, "pace": 0.05})
        stop()
        assert stays_still()
        assert not beats[-1]["auto_play"]["on"]


def test_the_computer_fills_seats(server):
    server.begin("Ada", {"computer": True}, rehearsal=True)
    server.post("/api/auto-play", {"pace": 0.05})
    server.play(lambda state: state["turn"] == 1)
    state = eventually(lambda: (now := server.state())["turn"] == 0 and now)
    assert [len(player["hand"]) for player in state["players"]] == [2, 2]
    assert server.get(f"/api/episodes/{state['episode']['id']}/log")[-1]["by"] == "computer"


def test_the_computer_plays_on_through_a_ruling_on_an_earlier_episode_and_waits_after_a_restore(server):
    server.begin("Ada", "Grace")
    server.play()
    server.begin({"computer": True})
    server.post("/api/output", {"mode": "hold"})
    server.play(lambda state: state["turn"] == 1)
    server.post("/api/output", {"mode": "live"})
    server.rule("void", episode=1)
    eventually(lambda: server.state()["turn"] == 0)

    server.post("/api/auto-play", {"on": True})
    server.post(f"/api/backups/{server.post('/api/backups')['name']}/restore?force=true")
    beats = []
    server.connect(beats=True).socket.on("beat", beats.append)
    assert eventually(lambda: beats)[0]["auto_play"].items() >= {"on": False, "paused": True}.items()
