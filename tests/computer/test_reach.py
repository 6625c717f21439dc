"""The public address and the judge's link. `scripts/platforms` tries a real proxy, and phones on a real network."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from console.web.network import public_origin
from games.refusal import BadInput
from tests.browsers import PHONE, overflow, serious_findings
from tests.live.operating import links
from tests.servers import KEY

PUBLIC = "https://show.example"
# What proxies send: the public name, or their target's with a header that tells of them.
PROXIES = [{"Host": "show.example"}, {"Host": "Show.Example:443"}, {"X-Forwarded-For": "127.0.0.1"}, {"Origin": PUBLIC}]


@pytest.mark.parametrize(
    "typed", ["https://show.example", " HTTPS://Show.Example/ ", "show.example", "https://show.example:443"]
)
def test_a_public_address_is_taken_as_people_paste_it(typed):
    assert public_origin(typed) == PUBLIC


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("http://show.example", "must start with https"),
        ("https://show.example/cards", "nothing after"),
        ("https://me:secret@show.example", "not a web address"),
        ("https://show.example:port", "not a web address"),
        ("my show", "not a web address"),
        ("https://127.0.0.1", "own address"),
        ("localhost", "own address"),
    ],
)
def test_a_public_address_that_cannot_work_is_refused(typed, cause):
    with pytest.raises(BadInput, match=cause):
        public_origin(typed)


@given(st.text("ahtps:/.@[]1é ?", max_size=20).map("https://".__add__) | st.text(max_size=20))
def test_any_text_is_an_origin_or_is_refused(typed):
    try:
        origin = public_origin(typed)
    except BadInput:
        return
    assert origin.isascii() and public_origin(origin) == origin


def test_players_come_in_at_the_public_address_and_the_operator_does_not(desk):
    desk.begin("Ada", "Grace")
    turn = desk.play(lambda state: state["stage"] == "play")
    seat = f"seat{turn['turn']}"
    assert desk.refusal("/api/health", method="GET", headers=PROXIES[0]) == (403, "bad_host")
    desk.post("/api/network", {"public_url": "show.example"})
    found = {link["key_name"]: link for link in desk.get("/api/screens")["links"]}
    key = found[seat]["key"]
    assert (found[seat]["public_url"], found["operator"]["public_url"]) == (f"{PUBLIC}/signin?key={key}", None)
    ticket = desk.services.access.ticket()
    for headers in PROXIES:
        assert desk.get("/api/state", key=key, headers=headers)["seat"] == turn["turn"]
        assert desk.refusal("/api/contestants", method="GET", headers=headers) == (403, "not_public")
        assert desk.refusal("/api/moves", {"move": "undo"}, headers=headers) == (401, "wrong_key")
        for path in ("/", "/screens", f"/signin?key={KEY}", f"/signin?key={ticket}"):
            assert desk.request("GET", path, headers=headers).status_code in (401, 403)
    for headers, code in [({"Host": "other.example"}, "bad_host"), ({"Origin": "http://show.example"}, "cross_site")]:
        assert desk.refusal("/api/state", method="GET", key=key, headers=PROXIES[0] | headers) == (403, code)
    desk.post("/api/moves", turn["legal"][0], key=key, headers={**PROXIES[0], "X-Forwarded-For": "203.0.113.9"})
    assert desk.get("/api/episodes/1/log")[-1]["by"] == f"player {turn['turn'] + 1} at show.example"
    desk.post("/api/network", {"public_url": ""})
    assert desk.refusal("/api/health", method="GET", headers=PROXIES[0]) == (403, "bad_host")


def test_the_operator_comes_in_that_way_only_if_the_command_asks(servers):
    server = servers("--public-url", PUBLIC, "--public-operator")
    assert server.request("GET", "/", headers=PROXIES[0]).status_code == 200
    signed_in = server.request("GET", f"/signin?key={KEY}", headers=PROXIES[0], allow_redirects=False)
    assert "Secure" in signed_in.headers["Set-Cookie"]


def test_a_judge_follows_the_log_and_the_fingerprints_and_is_sent_no_secret(server, visit):
    page = visit(server, key=links(server)["judge"]["key"], size=PHONE)
    expect(page.get_by_text("The log appears here")).to_be_visible()
    server.begin("Ada <b>", "Grace")
    state = server.play(lambda state: state["players"][0]["hand"])
    server.rule("adjust", round="round1", seat=0, amount=50)
    expect(page.locator("tr.ruling")).to_contain_text("The judges say so")
    expect(page.locator(".dealt code").first).to_have_text(state["desk"]["fingerprint"])
    assert page.locator("#live button:visible").count() == 0
    assert (serious_findings(page), overflow(page)[0]) == ([], 0)
    assert server.state("judge") == server.state("screen")

    server.play()
    assert {dealt["line"] for dealt in server.get("/api/judge", key=server.key("judge"))["deals"]} == {None}
    told = json.dumps(server.get("/api/judge", key=server.key("judge")))
    server.post("/api/episodes/1/disclose")
    lines = [dealt["line"] for dealt in server.get("/api/judge", key=server.key("judge"))["deals"]]
    assert all(line and line not in told for line in lines)
    expect(page.get_by_text(lines[0])).to_be_visible()
